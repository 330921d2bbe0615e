package com.example.training.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.example.training.enclave.Model;
import com.example.training.enclave.Training;
import com.example.training.enclave.Workspace;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.security.NoSuchAlgorithmException;
import java.util.Locale;

/**
 * Takes a run to its end, and shows its progress.
 *
 * @param log gets a line with the number and the loss of each iteration
 * @param hold whether to wait before the last iteration, so that a kill cannot come too late
 */
record Job(String name, int iterations, Path log, boolean mirrored, boolean hold) {
  private static final int PROGRESS_LINES = 10;

  void run(Workspace workspace) throws IOException, InterruptedException, NoSuchAlgorithmException {
    Training training = workspace.train(name, iterations, mirrored);
    int done = training.iterationsDone();
    System.out.println(
        done == 0 ? "Starting from the beginning" : "Resuming after iteration " + done);
    long start = System.nanoTime();
    iterate(training, done);
    double nanos = (double) (System.nanoTime() - start);
    System.out.println(
        String.format(
            Locale.ROOT,
            "%d iterations took %.1f s, %.1f%% of it in save()",
            iterations - done,
            nanos / 1e9,
            100.0 * training.savingNanos() / nanos));
    Model model = workspace.model(name);
    System.out.println(String.format(Locale.ROOT, "accuracy: %.2f%%", model.accuracy()));
    System.out.println("weights: " + model.sha256());
  }

  private void iterate(Training training, int done) throws IOException, InterruptedException {
    try (OutputStream lines = new FileOutputStream(log.toFile(), true)) {
      for (int iteration = done + 1; iteration <= iterations; iteration++) {
        if (hold && iteration == iterations) {
          Thread.sleep(Long.MAX_VALUE);
        }
        double loss = training.iterate();
        lines.write((iteration + " " + loss + "\n").getBytes(UTF_8));
        if (iteration % Math.max(1, iterations / PROGRESS_LINES) == 0) {
          System.out.println(
              String.format(
                  Locale.ROOT, "  iteration %d of %d, loss %.4f", iteration, iterations, loss));
        }
      }
    }
  }
}
