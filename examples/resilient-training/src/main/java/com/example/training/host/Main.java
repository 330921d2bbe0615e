package com.example.training.host;

import com.example.training.enclave.Workspace;
import dev.cleave.EnclaveException;
import dev.cleave.shield.ShieldException;
import dev.cleave.store.StoreException;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.security.NoSuchAlgorithmException;
import java.util.List;
import java.util.Set;

/** The host's commands. */
public final class Main {
  private static final String USAGE =
      """
      usage: load  STORE ENCRYPTED_FOLDER
             train STORE RUN ITERATIONS LOG [--no-mirror] [--hold]
             serve STORE RUN PORT\
      """;

  private Main() {}

  public static void main(String[] args) throws InterruptedException, NoSuchAlgorithmException {
    try {
      if (!run(List.of(args))) {
        System.err.println(USAGE);
        System.exit(2);
      }
    } catch (IOException
        | UncheckedIOException
        | IllegalArgumentException
        | IllegalStateException
        | EnclaveException
        | ShieldException
        | StoreException e) {
      System.err.println("error: " + e.getMessage());
      System.exit(1);
    }
  }

  /** Returns false if the words are no command. */
  private static boolean run(List<String> words)
      throws IOException, InterruptedException, NoSuchAlgorithmException {
    String command = words.isEmpty() ? "" : words.get(0);
    if (command.equals("load") && words.size() == 3) {
      try (Workspace workspace = open(words.get(1))) {
        load(workspace, Path.of(words.get(2)));
      }
    } else if (command.equals("train") && words.size() >= 5 && isNumber(words.get(3))) {
      List<String> options = words.subList(5, words.size());
      if (!Set.of("--no-mirror", "--hold").containsAll(options)) {
        return false;
      }
      Job job =
          new Job(
              words.get(2),
              Integer.parseInt(words.get(3)),
              Path.of(words.get(4)),
              !options.contains("--no-mirror"),
              options.contains("--hold"));
      try (Workspace workspace = open(words.get(1))) {
        job.run(workspace);
      }
    } else if (command.equals("serve") && words.size() == 4 && isNumber(words.get(3))) {
      Server.start(open(words.get(1)).model(words.get(2)), Integer.parseInt(words.get(3)));
    } else {
      return false;
    }
    return true;
  }

  private static boolean isNumber(String word) {
    return word.matches("[0-9]{1,9}");
  }

  private static Workspace open(String store) {
    return new Workspace(Path.of(store).toAbsolutePath().toString());
  }

  private static void load(Workspace workspace, Path folder) throws IOException {
    if (workspace.isLoaded()) {
      System.out.println("The store has its data already.");
    } else {
      workspace.load(name -> read(folder.resolve(name + ".enc")));
      System.out.println("Loaded.");
    }
  }

  private static InputStream read(Path file) {
    try {
      return new FileInputStream(file.toFile());
    } catch (FileNotFoundException e) {
      throw new UncheckedIOException("Cannot read " + e.getMessage() + ".", e);
    }
  }
}
