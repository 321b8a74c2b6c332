"""`python -m hclust_teach` is the `hclust-teach` command."""

from hclust_teach.command import main

if __name__ == "__main__":
    main()
