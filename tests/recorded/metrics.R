# Records R's distances on seeded data, so that the tests need no R:
#   Rscript tests/recorded/metrics.R > tests/recorded/metrics.json
suppressMessages({ library(cluster); library(vegan) })
set.seed(2)
list_of <- function(x) paste0("[", paste(x, collapse = ","), "]")
numbers <- function(x) list_of(ifelse(is.na(x), "null", sprintf("%.12g", x)))
words <- function(x) list_of(ifelse(is.na(x), "null", paste0('"', x, '"')))
object <- function(x) paste0("{", paste0('"', names(x), '":', x, collapse = ",\n"), "}")

sites <- matrix(rpois(12 * 7, 3) * rbinom(12 * 7, 1, 0.7), 12)
ecology <- c(
  sites = list_of(apply(sites, 1, numbers)),
  braycurtis = numbers(vegdist(sites, "bray")),
  canberra = numbers(vegdist(sites, "canberra")),
  chord = numbers(vegdist(sites, "chord")),
  hellinger = numbers(vegdist(sites, "hellinger")),
  spearman = numbers(as.dist(1 - cor(t(sites), method = "spearman")))
)

gaps <- function(x) replace(x, sample(length(x), 2), NA)
people <- data.frame(
  age = gaps(sample(18:80, 14)),
  income = gaps(round(rlnorm(14, 3), 2)),
  floor = rep(2, 14),
  eyes = factor(gaps(sample(c("blue", "brown", "green"), 14, TRUE))),
  type = factor(sample(c("none", "car", "bike"), 14, TRUE)),
  size = ordered(gaps(sample(c("S", "M", "L"), 14, TRUE)), c("S", "M", "L"))
)
mixed <- c(
  people = object(sapply(people, function(x) if (is.factor(x)) words(x) else numbers(x))),
  gower = numbers(daisy(people, "gower"))
)
cat(object(c(ecology, mixed)), "\n", sep = "")
