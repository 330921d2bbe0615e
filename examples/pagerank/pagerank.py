"""PageRank with secret ranks. Usage: pagerank.py [PAGES] [ITERATIONS]"""

import sys

from graph import make_graph
from ranks import leaders, rank_pages

pages = int(sys.argv[1]) if len(sys.argv) > 1 else 1000
iterations = int(sys.argv[2]) if len(sys.argv) > 2 else 30

links = make_graph(pages, 42)
print(f"{pages} pages, {sum(map(len, links))} links, {iterations} iterations")
rank_pages(links, iterations)
best, share = leaders(5)
print("leading pages:", ", ".join(map(str, best)))
print(f"their share of the rank: {share:.9f}")
