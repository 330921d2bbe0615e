package dev.cleave.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Each script fails unless the split program's results are those of the unsplit one. */
@Thorough
class EngineExamplesTest {
  private static Result run(String example, int size) {
    return Command.example(example, size).env("COMPILED", "true").patiently().run().succeeded();
  }

  @Test
  void graphChiRanksAlikeInBatchesAndByTheVertex() {
    Result result = run("graphchi-pagerank", 200_000);
    assertThat(result.out()).contains("VertexProgram#update", "result: highest rank");
    assertThat(result.err()).doesNotContain("warning");
  }

  /** Both log through the JDK's default handler, and the writer makes temporary files. */
  @Test
  void palDbGivesTheSameWithItsReaderOrItsWriterInside() {
    assertThat(run("paldb-store", 20_000).out())
        .containsSubsequence("result: checksum", "Reader#getAll", "Writer#putAll");
  }

  @Test
  void sciMarksKernelsGiveTheSameInside() {
    assertThat(run("scimark", 1).lines()).filteredOn(line -> line.startsWith("result")).hasSize(5);
  }
}
