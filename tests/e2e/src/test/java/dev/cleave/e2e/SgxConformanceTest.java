package dev.cleave.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cleave.host.child.Programs;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** On the real {@code gramine-direct}, which runs the same image without SGX. */
@NeedsGramine
class SgxConformanceTest extends Conformance {
  private static final String NOTES =
      """
      import java.nio.file.*;
      @Trusted class Notes {
        static long write(String folder) throws Exception { return Files.size(Files.writeString(Path.of(folder, "note"), "x")); }
      }
      public class Main {
        public static void main(String[] args) throws Exception { System.out.println(Notes.write(args[0])); System.in.read(); }
      }
      """;

  static boolean hasGramine() {
    return Programs.find("gramine-direct").isPresent();
  }

  @Override
  String backend() {
    return "sgx";
  }

  @Override
  Command prepared(Command command) {
    return command.env("CLEAVE_GRAMINE", "direct");
  }

  @Test
  void aSecondEnclaveIsKeptFromTheStoresFolders() {
    Io.await(() -> host.ask("keep").equals("1"));
    try (Command.Running second = split().start()) {
      assertThat(second.ask("keep") + second.finish().err()).contains("open in another enclave");
    }

    // Here the protected folder is the only one to write, and takes the temporary files too.
    Path alone = Io.scratch();
    App other =
        App.of(NOTES)
            .configured("[grants]\nprotected = ['%s']".formatted(alone))
            .built("--backend", backend());
    Command notes = prepared(other.split().with(alone)).env("CLEAVE_STATE", state.toString());
    try (Command.Running first = notes.start()) {
      assertThat(first.readLine()).isEqualTo("1");
      assertThat(notes.run().err()).contains(alone + " may hold a store that is open in another");
    }
  }
}
