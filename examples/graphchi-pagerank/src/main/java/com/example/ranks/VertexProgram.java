package com.example.ranks;

import dev.cleave.Trusted;
import edu.cmu.graphchi.ChiEdge;
import edu.cmu.graphchi.ChiVertex;
import edu.cmu.graphchi.GraphChiContext;
import edu.cmu.graphchi.apps.Pagerank;

/** Runs GraphChi's {@link Pagerank}, unchanged, on vertices that arrive as arrays. */
@Trusted
public final class VertexProgram {
  private VertexProgram() {}

  /**
   * Updates some vertices.
   *
   * @param degrees each vertex's number of edges in, then of edges out
   * @param incoming the values of all those edges in
   * @return each vertex's value, followed by those of its edges out
   */
  public static float[] update(int iteration, int[] degrees, float[] incoming) {
    int count = 0;
    for (int i = 0; i < degrees.length; i += 2) {
      count += 1 + degrees[i + 1];
    }
    Vertex vertex = new Vertex(incoming, new float[count]);
    GraphChiContext context =
        new GraphChiContext() {
          @Override
          public int getIteration() {
            return iteration;
          }
        };
    Pagerank program = new Pagerank();
    for (int i = 0; i < degrees.length; i += 2) {
      vertex.edgesIn = degrees[i];
      vertex.edgesOut = degrees[i + 1];
      program.update(vertex, context);
      vertex.read += vertex.edgesIn;
      vertex.written += 1 + vertex.edgesOut;
    }
    return vertex.results;
  }

  /** One object stands for each vertex in turn. */
  private static final class Vertex extends ChiVertex<Float, Float> {
    final float[] incoming;
    final float[] results;
    int edgesIn;
    int edgesOut;
    int read;
    int written;

    Vertex(float[] incoming, float[] results) {
      super(0, null);
      this.incoming = incoming;
      this.results = results;
    }

    @Override
    public Float getValue() {
      return results[written];
    }

    @Override
    public void setValue(Float value) {
      results[written] = value;
    }

    @Override
    public int numInEdges() {
      return edgesIn;
    }

    @Override
    public int numOutEdges() {
      return edgesOut;
    }

    @Override
    public ChiEdge<Float> inEdge(int i) {
      return new EdgeIn(incoming[read + i]);
    }

    @Override
    public ChiEdge<Float> outEdge(int i) {
      return new EdgeOut(results, written + 1 + i);
    }
  }

  private abstract static class Edge implements ChiEdge<Float> {
    @Override
    public int getVertexId() {
      throw new UnsupportedOperationException("A batch has no neighbours' ids.");
    }
  }

  private static final class EdgeIn extends Edge {
    private final float value;

    EdgeIn(float value) {
      this.value = value;
    }

    @Override
    public Float getValue() {
      return value;
    }

    @Override
    public void setValue(Float changed) {
      throw new UnsupportedOperationException("A batch returns only the edges out.");
    }
  }

  private static final class EdgeOut extends Edge {
    private final float[] values;
    private final int index;

    EdgeOut(float[] values, int index) {
      this.values = values;
      this.index = index;
    }

    @Override
    public Float getValue() {
      return values[index];
    }

    @Override
    public void setValue(Float value) {
      values[index] = value;
    }
  }
}
