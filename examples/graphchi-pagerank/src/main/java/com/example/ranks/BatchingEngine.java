package com.example.ranks;

import edu.cmu.graphchi.ChiVertex;
import edu.cmu.graphchi.GraphChiContext;
import edu.cmu.graphchi.GraphChiProgram;
import edu.cmu.graphchi.engine.GraphChiEngine;
import edu.cmu.graphchi.engine.VertexInterval;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/**
 * Updates each window of vertices in batches, as soon as it is loaded. GraphChi gives a program no
 * call between a window's last update and its saving, at which a batch could be sent.
 */
final class BatchingEngine extends GraphChiEngine<Float, Float> {
  private List<ChiVertex<Float, Float>> window = List.of();

  BatchingEngine(String graph, int shards) throws IOException {
    super(graph, shards);
  }

  @Override
  protected int initVertices(int count, int first, ChiVertex<Float, Float>[] vertices)
      throws IOException {
    window = Arrays.asList(vertices);
    return super.initVertices(count, first, vertices);
  }

  GraphChiProgram<Float, Float> program(int verticesInACall) {
    return new GraphChiProgram<>() {
      @Override
      public void beginSubInterval(GraphChiContext context, VertexInterval interval) {
        Batch batch = new Batch(context.getIteration(), verticesInACall);
        for (ChiVertex<Float, Float> vertex : window) {
          if (vertex != null) {
            batch.add(vertex);
          }
        }
        batch.flush();
        window = List.of();
      }

      @Override
      public void update(ChiVertex<Float, Float> vertex, GraphChiContext context) {}

      @Override
      public void endSubInterval(GraphChiContext context, VertexInterval interval) {}

      @Override
      public void beginInterval(GraphChiContext context, VertexInterval interval) {}

      @Override
      public void endInterval(GraphChiContext context, VertexInterval interval) {}

      @Override
      public void beginIteration(GraphChiContext context) {}

      @Override
      public void endIteration(GraphChiContext context) {}
    };
  }
}
