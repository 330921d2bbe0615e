package dev.cleave.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Runs the containers of a pod's manifest in mount and process namespaces, with the users, volumes
 * and limits on privilege that it asks for. The network is this machine's, and there are no
 * cgroups.
 */
final class Pod implements AutoCloseable {
  private static final String SHARED_MEMORY = "shm";

  private final String group;
  private final Path volumes = Io.scratch();

  /** Holds the namespace in which the volumes are mounted. */
  private final Command.Running sandbox;

  /** The files are those of each Secret and ConfigMap, by its name. */
  Pod(Manifest spec, Map<String, Map<String, byte[]>> files) {
    group = spec.text("securityContext.fsGroup");
    sandbox = new Command("unshare", "-m", "sh", "-c", "echo ready; exec cat").patiently().start();
    sandbox.readLine();
    mount(SHARED_MEMORY, "size=64m,mode=1777,noexec");
    for (Manifest volume : spec.list("volumes")) {
      String name = volume.text("name");
      if (volume.fields().has("emptyDir")) {
        assertThat(volume.text("emptyDir.medium")).isEqualTo("Memory");
        String size = volume.text("emptyDir.sizeLimit").replace("Mi", "m");
        mount(name, "size=" + size + ",mode=3777,gid=" + group);
      } else if (volume.fields().has("secret")) {
        mount(name, "mode=3777,gid=" + group);
        int mode = Integer.parseInt(volume.text("secret.defaultMode"));
        project(name, files.get(volume.text("secret.secretName")), mode);
      } else {
        mount(name, "mode=2777,gid=" + group);
        project(name, files.get(volume.text("configMap.name")), 0644);
      }
    }
  }

  static void assumePossible() {
    Tools.assume("unshare", "nsenter", "chroot");
    assumeTrue(
        System.getProperty("user.name").equals("root"), "only root can run as several users");
    assumeTrue(
        new Command("unshare", "-mpf", "--mount-proc", "true").run().status() == 0,
        "this machine allows no mount and process namespaces");
  }

  static Map<String, byte[]> filesOf(Manifest configMap) {
    Map<String, byte[]> files = new TreeMap<>();
    configMap
        .at("data")
        .fields()
        .asMap()
        .forEach((name, text) -> files.put(name, text.getAsString().getBytes(UTF_8)));
    return files;
  }

  private void mount(String volume, String options) {
    Path folder = Io.get(() -> Files.createDirectory(volumes.resolve(volume)));
    inSandbox("mount", "-t", "tmpfs", "-o", options, volume, folder).run().succeeded();
  }

  /** As the kubelet does: each name is a link, through another link, into a dated folder. */
  private void project(String volume, Map<String, byte[]> files, int mode) {
    Path folder = volume(volume);
    String dated = "..2026_01_01_00_00_00.1";
    Io.run(() -> Files.createSymbolicLink(folder.resolve("..data"), Path.of(dated)));
    files.forEach(
        (name, bytes) ->
            Io.run(
                () -> {
                  Path file = Io.write(folder.resolve(dated).resolve(name), bytes);
                  Files.setAttribute(file, "unix:mode", mode);
                  Files.createSymbolicLink(folder.resolve(name), Path.of("..data", name));
                }));
  }

  /** Also those of files that are open and unlinked. */
  long bytesIn(String volume) {
    Result used = inSandbox("df", "--block-size=1", "--output=used", volumes.resolve(volume)).run();
    return Long.parseLong(used.succeeded().lines().getLast().strip());
  }

  /** Where the test sees a volume. */
  private Path volume(String name) {
    return Path.of("/proc/" + sandbox.process.pid() + "/root" + volumes.resolve(name));
  }

  private Command inSandbox(Object... command) {
    return new Command("nsenter", "-m", "-t", sandbox.process.pid()).with(command);
  }

  /**
   * The command is the first process of its namespace, and a child of the one that this starts.
   *
   * @param root its file system, which must have {@code /setpriv}
   * @param borrowed folders of this machine to show there
   * @param environment as {@code NAME=value}, after the manifest's own
   */
  Command container(
      Manifest container,
      Path root,
      List<Path> borrowed,
      List<String> environment,
      List<String> command) {
    Manifest security = container.at("securityContext");
    assertThat(security.text("readOnlyRootFilesystem")).isEqualTo("true");
    List<String> steps = new ArrayList<>(List.of(line("mount", "--bind", root, root)));
    steps.add(line("mkdir", "-p", root + "/proc", root + "/dev"));
    steps.add(line("mount", "-t", "proc", "proc", root + "/proc"));
    for (String device : List.of("/dev/null", "/dev/random", "/dev/urandom")) {
      steps.add(line("touch", root + device));
      steps.add(line("mount", "--bind", device, root + device));
    }
    steps.add(bind(volumes.resolve(SHARED_MEMORY), root + "/dev/shm", false));
    borrowed.forEach(folder -> steps.add(bind(folder, root + folder.toString(), true)));
    for (Manifest mount : container.list("volumeMounts")) {
      Path volume = volumes.resolve(mount.text("name"));
      steps.add(bind(volume, root + mount.text("mountPath"), mount.fields().has("readOnly")));
    }
    steps.add(line("mount", "-o", "remount,bind,ro", root));
    steps.add("exec env -i \"$@\"");
    return inSandbox("unshare", "-mpf", "--kill-child", "sh", "-ec", String.join("\n", steps), "sh")
        .with(
            container.list("env").stream()
                .map(v -> v.text("name") + "=" + v.text("value"))
                .toArray())
        .with(environment.toArray())
        .with(new Command("sh", "-c", "command -v chroot").run().out().strip(), root, "/setpriv")
        .with("--reuid=" + security.text("runAsUser"), "--regid=" + security.text("runAsGroup"))
        .with("--groups=" + group, "--inh-caps=-all", "--bounding-set=-all", "--no-new-privs")
        .with("--pdeathsig=keep")
        .with(command.toArray());
  }

  private static String bind(Path from, String to, boolean readOnly) {
    return line("mkdir", "-p", to)
        + "\n"
        + line("mount", "-o", readOnly ? "bind,ro" : "bind", from, to);
  }

  private static String line(Object... words) {
    return Stream.of(words)
        .map(word -> "'" + word.toString().replace("'", "'\\''") + "'")
        .collect(joining(" "));
  }

  @Override
  public void close() {
    sandbox.close();
  }
}
