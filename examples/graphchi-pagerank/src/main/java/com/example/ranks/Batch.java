package com.example.ranks;

import edu.cmu.graphchi.ChiEdge;
import edu.cmu.graphchi.ChiVertex;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Vertices that wait to cross in one call. They must be added in the order of their ids. */
final class Batch {
  private static final int MOST_EDGES = 1 << 16;

  private final int iteration;
  private final int mostVertices;
  private final List<ChiVertex<Float, Float>> waiting = new ArrayList<>();
  private float[] incoming = new float[MOST_EDGES];
  private int filled;
  private int edges;

  Batch(int iteration, int mostVertices) {
    this.iteration = iteration;
    this.mostVertices = mostVertices;
  }

  void add(ChiVertex<Float, Float> vertex) {
    while (!gather(vertex)) {
      flush();
    }
    waiting.add(vertex);
    edges += vertex.numEdges();
    if (waiting.size() == mostVertices || edges >= MOST_EDGES) {
      flush();
    }
  }

  /** In GraphChi a vertex sees what those before it wrote, so it cannot join a batch with one. */
  private boolean gather(ChiVertex<Float, Float> vertex) {
    int first = waiting.isEmpty() ? vertex.getId() : waiting.get(0).getId();
    int count = vertex.numInEdges();
    if (filled + count > incoming.length) {
      incoming = Arrays.copyOf(incoming, 2 * (filled + count));
    }
    for (int i = 0; i < count; i++) {
      ChiEdge<Float> edge = vertex.inEdge(i);
      if (edge.getVertexId() >= first && edge.getVertexId() < vertex.getId()) {
        return false;
      }
      incoming[filled + i] = edge.getValue();
    }
    filled += count;
    return true;
  }

  void flush() {
    if (waiting.isEmpty()) {
      return;
    }
    int[] degrees = new int[2 * waiting.size()];
    for (int i = 0; i < waiting.size(); i++) {
      degrees[2 * i] = waiting.get(i).numInEdges();
      degrees[2 * i + 1] = waiting.get(i).numOutEdges();
    }
    float[] results = VertexProgram.update(iteration, degrees, Arrays.copyOf(incoming, filled));
    int at = 0;
    for (ChiVertex<Float, Float> vertex : waiting) {
      vertex.setValue(results[at++]);
      for (int i = 0, count = vertex.numOutEdges(); i < count; i++) {
        vertex.outEdge(i).setValue(results[at++]);
      }
    }
    waiting.clear();
    filled = 0;
    edges = 0;
  }
}
