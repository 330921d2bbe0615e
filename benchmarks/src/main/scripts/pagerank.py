"""Each round hands in the graph, ranks it and takes out the leaders.

Usage: pagerank.py SECONDS [PAGES] [ITERATIONS]
graph.py and ranks.py are links to the example's, since Python imports from no other folder.
"""

import sys

from graph import make_graph
from ranks import leaders, rank_pages
from rounds import repeat

links = make_graph(int(sys.argv[2]) if len(sys.argv) > 2 else 10000, 42)
iterations = int(sys.argv[3]) if len(sys.argv) > 3 else 200


def job():
    rank_pages(links, iterations)
    return f"{leaders(5)[1]:.12f}"


repeat(float(sys.argv[1]), job)
