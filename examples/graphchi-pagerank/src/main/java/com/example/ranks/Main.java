package com.example.ranks;

import edu.cmu.graphchi.apps.Pagerank;
import edu.cmu.graphchi.datablocks.FloatConverter;
import edu.cmu.graphchi.engine.GraphChiEngine;
import edu.cmu.graphchi.io.CompressedIO;
import edu.cmu.graphchi.preprocessing.FastSharder;
import edu.cmu.graphchi.vertexdata.VertexAggregator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.zip.CRC32;

/**
 * {@code batched|single|stock FOLDER EDGES}: shards a made-up graph in a new folder, and ranks it.
 * With {@code stock}, GraphChi runs its program itself.
 */
public final class Main {
  private static final int EDGES_IN_A_SHARD = 1_000_000;
  private static final int EDGES_OF_A_VERTEX = 10;
  private static final int ITERATIONS = 4;

  private Main() {}

  public static void main(String[] args) throws IOException {
    String graph = Files.createDirectory(Path.of(args[1])).resolve("graph").toString();
    int edges = Integer.parseInt(args[2]);
    int shards = Math.max(2, edges / EDGES_IN_A_SHARD);
    CompressedIO.disableCompression();
    shard(graph, edges, shards);

    long start = System.nanoTime();
    BatchingEngine engine = new BatchingEngine(graph, shards);
    engine.setEdataConverter(new FloatConverter());
    engine.setVertexDataConverter(new FloatConverter());
    engine.setModifiesInedges(false);
    engine.run(
        switch (args[0]) {
          case "stock" -> new Pagerank();
          case "single" -> engine.program(1);
          default -> engine.program(Integer.MAX_VALUE);
        },
        ITERATIONS);
    System.err.println("time ranking " + (System.nanoTime() - start) / 1e9);
    print(graph, engine);
    // GraphChi leaves threads running.
    System.exit(0);
  }

  /** Low ids draw more edges, as popular pages do. */
  private static void shard(String graph, int edges, int shards) throws IOException {
    FastSharder<Float, Float> sharder =
        new FastSharder<>(
            graph,
            shards,
            (vertex, token) -> 0f,
            (from, to, token) -> 0f,
            new FloatConverter(),
            new FloatConverter());
    Random random = new Random(1);
    int vertices = edges / EDGES_OF_A_VERTEX;
    for (int edge = 0; edge < edges; edge++) {
      double skewed = random.nextDouble();
      sharder.addEdge(random.nextInt(vertices), (int) (skewed * skewed * vertices), null);
    }
    sharder.process();
  }

  private static void print(String graph, GraphChiEngine<Float, Float> engine) throws IOException {
    CRC32 bits = new CRC32();
    float[] highest = {0};
    VertexAggregator.<Float>foreach(
        engine.numVertices(),
        graph,
        new FloatConverter(),
        (vertex, rank) -> {
          for (int shift = 0; shift < Integer.SIZE; shift += Byte.SIZE) {
            bits.update(Float.floatToIntBits(rank) >> shift);
          }
          highest[0] = Math.max(highest[0], rank);
        });
    System.out.println("result: highest rank " + highest[0] + ", checksum " + bits.getValue());
  }
}
