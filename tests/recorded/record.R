# Records what R gives on seeded data, so that the tests need no R:
#   Rscript tests/recorded/record.R > tests/recorded/r.json
library(cluster)
set.seed(1)
list_of <- function(x) paste0("[", paste(x, collapse = ","), "]")
numbers <- function(x) list_of(sprintf("%.12g", x))
rows <- function(m) list_of(apply(m, 1, numbers))

one <- function(points, ties) {
  d <- dist(points)
  top_down <- diana(d)
  methods <- c(single = "single", complete = "complete", average = "average",
               weighted = "mcquitty", ward = "ward.D2")
  merges <- sapply(methods, function(method) rows(hclust(d, method)$merge))
  # agnes takes alpha, where beta = 1 - 2 alpha.
  betas <- c(-1, -0.25, 0.5)
  flexible <- sapply(betas, function(beta) {
    numbers(sort(agnes(d, method = "flexible", par.method = (1 - beta) / 2)$height))
  })
  sprintf(
    '{"flexible":{%s},"ties":%s,"points":%s,"diana":%s,"divisive":%.12g,"agglomerative":%.12g,"merges":{%s}}',
    paste0('"', betas, '":', flexible, collapse = ","),
    tolower(ties), rows(points), numbers(cophenetic(as.hclust(top_down))), top_down$dc,
    agnes(d, method = "average")$ac, paste0('"', names(methods), '":', merges, collapse = ",")
  )
}

smooth <- lapply(c(5, 9, 14, 23, 40, 90), function(n) one(matrix(round(rnorm(n * 3), 5), n), FALSE))
grids <- lapply(rep(c(5, 8, 12, 17), 3), function(n) one(matrix(sample(0:3, n * 2, TRUE), n), TRUE))
cat("[", paste(c(smooth, grids), collapse = ",\n"), "]\n", sep = "")
