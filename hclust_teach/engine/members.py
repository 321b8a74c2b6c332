"""The clusters of a cut, with every member named."""

import textwrap
from collections.abc import Iterator

from hclust_teach.engine.clusters import Cluster, member_names


class NamedCluster(Cluster):
    """A cluster that is also the list of its members' names, however long that is."""

    @classmethod
    def of(cls, cluster: Cluster) -> "NamedCluster":
        named = cls.__new__(cls)
        vars(named).update(vars(cluster))
        return named

    def __iter__(self) -> Iterator[str]:
        return iter(member_names(self))

    def __repr__(self) -> str:
        return f"[{', '.join(self)}]"


class Clusters(tuple[NamedCluster, ...]):
    """The clusters of a cut, in the order of `cut`'s numbers. Each prints as a list of names."""

    def __repr__(self) -> str:
        lines = [self[0].data.caveats]
        for number, cluster in enumerate(self):
            # Lines break between names, and never inside one.
            names = ", ".join(name.replace(" ", "\0") for name in cluster)
            start = f"{number}: ["
            text = textwrap.fill(
                f"{start}{names}]",
                100,
                subsequent_indent=" " * len(start),
                break_long_words=False,
                break_on_hyphens=False,
            )
            lines.append(text.replace("\0", " "))
        return "\n".join(filter(None, lines))
