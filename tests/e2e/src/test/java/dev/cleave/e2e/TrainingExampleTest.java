package dev.cleave.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Document;

/** The script of resilient-training, on noisy images in which a bar's place gives the digit. */
@Thorough
class TrainingExampleTest {
  private static final int SIDE = 28;

  @TempDir Path folder;

  @BeforeEach
  void writeData() throws IOException {
    write("train", 500, ".gz");
    write("t10k", 130, "");
  }

  @Test
  void nineKillsChangeNoBitOfTheWeights() throws Exception {
    Result result = run(folder, "--iterations", 60).succeeded();

    assertThat(result.lines()).filteredOn(line -> line.startsWith("Kill ")).hasSize(2 * 9);
    assertThat(result.out()).contains("Resuming after iteration");
    assertThat(result.lines().stream().filter(line -> line.matches("weights: \\p{XDigit}{64}")))
        .hasSize(3)
        .satisfies(hashes -> assertThat(hashes.stream().distinct()).hasSize(1));
    assertThat(result.lines())
        .contains(
            "The enclave says 0, and the label is 0.",
            "The enclave says 1, and the label is 1.",
            "The enclave says 2, and the label is 2.");

    Document picture =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(folder.resolve("loss.svg").toFile());
    assertThat(count(picture, "/svg/g/path[@class='kill']")).isEqualTo(2 * 9);
    assertThat(count(picture, "//polyline[@class='mirrored']")).isOne();
    assertThat(count(picture, "//polyline[@class='unmirrored']")).isOne();
  }

  @Test
  void badDataIsRefusedBeforeAnyTraining() throws IOException {
    Path images = folder.resolve("t10k-images-idx3-ubyte");
    Path labels = folder.resolve("t10k-labels-idx1-ubyte");
    assertRefused(folder.resolve("absent"), "absent is not a folder");

    Files.write(labels, Arrays.copyOf(Files.readAllBytes(labels), 100));
    assertRefused(folder, "t10k-labels-idx1-ubyte is cut short");

    Files.write(images, Files.readAllBytes(labels));
    assertRefused(folder, "t10k-images-idx3-ubyte is not an IDX file of 28 by 28 images");

    Files.delete(images);
    assertRefused(folder, "has neither t10k-images-idx3-ubyte nor");
  }

  private void assertRefused(Path data, String cause) {
    Result result = run(data);
    assertThat(result.status()).isOne();
    assertThat(result.err()).contains(cause).doesNotContain("\tat ");
  }

  private Result run(Object... arguments) {
    return Command.example("resilient-training", arguments)
        .env("COMPILED", "true")
        .in(folder)
        .patiently()
        .run();
  }

  private static int count(Document document, String path) throws Exception {
    return XPathFactory.newInstance()
        .newXPath()
        .evaluateExpression("count(" + path + ")", document, Integer.class);
  }

  private void write(String part, int count, String suffix) throws IOException {
    Random random = new Random(count);
    try (DataOutputStream images = idx(part + "-images-idx3-ubyte" + suffix, count, SIDE, SIDE);
        DataOutputStream labels = idx(part + "-labels-idx1-ubyte" + suffix, count)) {
      for (int i = 0; i < count; i++) {
        int digit = i % 10;
        byte[] image = new byte[SIDE * SIDE];
        for (int pixel = 0; pixel < image.length; pixel++) {
          boolean ink = pixel / SIDE / 5 == digit / 2 && pixel % SIDE / 14 == digit % 2;
          image[pixel] = (byte) ((ink ? 200 : 0) + random.nextInt(50));
        }
        images.write(image);
        labels.write(digit);
      }
    }
  }

  private DataOutputStream idx(String name, int... sizes) throws IOException {
    OutputStream file = Files.newOutputStream(folder.resolve(name));
    var out = new DataOutputStream(name.endsWith(".gz") ? new GZIPOutputStream(file) : file);
    out.writeInt(0x800 + sizes.length);
    for (int size : sizes) {
      out.writeInt(size);
    }
    return out;
  }
}
