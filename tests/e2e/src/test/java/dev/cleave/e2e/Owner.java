package dev.cleave.e2e;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The owner of some data, who has the key {@code data} and a broker that gives it to an image. */
final class Owner {
  final Path folder = Io.scratch();
  final Path key = folder.resolve("keys/data");

  Owner() {
    Io.write(folder.resolve("secrets.toml"), "[data]\nfile = \"keys/data\"\n");
    Io.run(() -> Files.createDirectory(key.getParent()));
    Command.cleave("keygen", "--data", key).run().succeeded();
    Command.cleave("keygen", "broker").in(folder).run().succeeded();
    Command.cleave("keygen", "--platform", "fleet").in(folder).run().succeeded();
  }

  /** The configuration, with this owner's broker in place of {@code broker.pub}. */
  String trusting(String toml) {
    return toml.replace("broker.pub", folder.resolve("broker.pub").toString());
  }

  Path encrypt(Path plain, Object... options) {
    Path file = Io.scratch().resolve("data.enc");
    Command.cleave("encrypt", plain, "--key", key, "--out", file).with(options).run().succeeded();
    return file;
  }

  Path job(Path input, List<String> steps, String... settings) {
    Path file = Io.scratch().resolve("the.job");
    Command command = Command.cleave("job", "--input", input, "--key", key, "--out", file);
    steps.forEach(step -> command.with("--step", step));
    Stream.of(settings).forEach(setting -> command.with("--set", setting));
    command.run().succeeded();
    return file;
  }

  Result decrypt(Path path, Object... options) {
    return Command.cleave("decrypt", path, "--key", key, "--out", "-").with(options).run();
  }

  /** The sorted lines of a job's result. */
  List<String> result(Path output, Path job) {
    return decrypt(output, "--result-of", job).succeeded().out().lines().sorted().toList();
  }

  Broker broker(App app) {
    Path policy =
        Io.write(
            folder.resolve(app.measurement() + ".toml"),
            "measurements = [\"%s\"]\nplatform-keys = [\"fleet.pub\"]\nallow = [\"software\"]\n"
                .formatted(app.measurement()));
    Command.Running process =
        Command.cleave("keys", "--secrets", "secrets.toml", "--key", "broker.key", "--listen", 0)
            .with("--policy", policy)
            .in(folder)
            .patiently()
            .start();
    return new Broker(
        process, process.readLine().replaceFirst("Listening: +", ""), folder.resolve("fleet.root"));
  }

  record Broker(Command.Running process, String address, Path root) implements AutoCloseable {
    /** What a worker is given, none of which is the data's key. */
    List<String> variables() {
      return List.of(
          "CLEAVE_KEYS=" + address,
          "CLEAVE_PLATFORM_ROOT=" + root,
          "CLEAVE_STATE=" + root.resolveSibling("state"));
    }

    Command known(Command command) {
      variables().stream()
          .map(variable -> variable.split("=", 2))
          .forEach(parts -> command.env(parts[0], parts[1]));
      return command;
    }

    @Override
    public void close() {
      process.close();
    }
  }
}
