package dev.cleave.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * The tokenizer's pod, as its manifests describe it, with the image that {@code cleave oci} wrote.
 */
@Thorough
class PodTest {
  /** How far the heaps of the supervisor, the enclave and the keeper may grow. */
  private static final int HEAPS_MIB = 64 + 256 + 32;

  private final Manifest spec = Manifest.pod();
  private final Manifest sidecar = spec.at("initContainers.0");
  private final Manifest application = spec.at("containers.0");

  @Test
  void theSidecarServesAHostOfAnotherUserWithNoPrivilegeAndNoDisk() throws IOException {
    Pod.assumePossible();
    Path bundle = Images.unpack(Images.service(), sidecar.text("image"));
    byte[] key = new byte[32];
    new SecureRandom().nextBytes(key);
    Manifest policy = Manifest.read("policy.yaml");
    Map<String, Map<String, byte[]>> files =
        Map.of(policy.text("metadata.name"), Pod.filesOf(policy), "token-key", Map.of("1", key));
    try (Pod pod = new Pod(spec, files);
        Command.Running service = service(pod, bundle).start()) {
      Web probes = Web.of(service, "Probes: .*:");
      assertProbesPass(sidecar, probes);
      ProcessHandle supervisor = service.process.children().findFirst().orElseThrow();
      assertThat(processes(supervisor)).hasSize(3).allSatisfy(PodTest::assertUnprivileged);

      try (Command.Running host = host(pod).start()) {
        Web web = Web.of(host, "Tomcat started on port ");
        String token = web.text("/tokens", "card=4111111111111234").substring(4);
        assertThat(web.text("/tokens/" + token, "")).isEqualTo("200 1234");
        assertProbesPass(application, web);
        assertThat(web.text("/actuator/heapdump", "")).startsWith("404 ");
        Io.await(() -> meter(web, "cleave.calls?tag=direction:in") > 2);
        assertThat(meter(web, "cleave.up?tag=measurement:" + Images.tokenizer().measurement()))
            .isEqualTo(1);
        assertThat(meter(web, "cleave.restarts")).isZero();
        assertFitsItsLimit(pod, supervisor);
        assertThat(
                Stream.generate(service::readLine)
                    .filter(line -> line.contains("#tokenize("))
                    .findFirst()
                    .orElseThrow())
            .contains("\"user\":\"1000\"");

        supervisor.children().forEach(ProcessHandle::destroyForcibly);
        Io.await(() -> web.text("/tokens/" + token, "").equals("200 1234"));
        Io.await(() -> meter(web, "cleave.restarts") == 1);
        assertProbesPass(sidecar, probes);
        // The first keeper, which the supervisor has inherited, must not stay as a zombie.
        Io.await(() -> processes(supervisor).size() == 3);
      }
      supervisor.destroy();
      Result stopped = service.finish();
      assertThat(stopped.status()).as(stopped.err()).isIn(0, 143);
      assertThat(stopped.err()).doesNotContain("insecure", "WARNING", "\tat ");
    }
  }

  /** The image's own entry point and environment, with the manifest's arguments. */
  private Command service(Pod pod, Path bundle) {
    Manifest process =
        new Manifest(JsonParser.parseString(Io.read(bundle.resolve("config.json")))).at("process");
    assertThat(process.text("user.uid")).isEqualTo(sidecar.text("securityContext.runAsUser"));
    String address = "0.0.0.0:" + sidecar.text("ports.0.containerPort");
    return pod.container(
        sidecar,
        bundle.resolve("rootfs"),
        List.of(),
        process.texts("env"),
        Stream.concat(process.texts("args").stream(), sidecar.texts("args").stream())
            .map(word -> word.replace(address, "127.0.0.1:0"))
            .toList());
  }

  /** The application's image is the user's own, here the base with this machine's Java. */
  private Command host(Pod pod) throws IOException {
    Path root = Images.unpack(Images.base(), "base").resolve("rootfs");
    Path app = Files.createDirectory(root.resolve("app"));
    Io.copy(Images.tokenizer().dist().resolve("host.jar"), app);
    Io.copy(Tools.jar("guard"), app.resolve("cleave-guard.jar"));
    return pod.container(
        application,
        root,
        List.of(Command.JDK_25, Path.of("/etc")),
        List.of(
            "PATH=" + Command.JDK_25.resolve("bin"),
            "JDK_JAVA_OPTIONS=-XX:TieredStopAtLevel=1",
            "SERVER_ADDRESS=127.0.0.1",
            "SERVER_PORT=0"),
        application.texts("command"));
  }

  private static void assertProbesPass(Manifest container, Web web) {
    for (String probe : List.of("startupProbe", "readinessProbe", "livenessProbe")) {
      Io.await(() -> web.text(container.text(probe + ".httpGet.path"), "").startsWith("200 "));
    }
  }

  private static List<ProcessHandle> processes(ProcessHandle supervisor) {
    return Stream.concat(Stream.of(supervisor), supervisor.descendants()).toList();
  }

  private static void assertUnprivileged(ProcessHandle process) {
    assertThat(Io.read(Path.of("/proc/" + process.pid() + "/status")))
        .contains("Uid:\t10001\t10001", "CapBnd:\t" + "0".repeat(16), "NoNewPrivs:\t1");
    assertThat(Io.read(Path.of("/proc/" + process.pid() + "/mounts")))
        .containsPattern("(?m)^\\S+ / \\S+ ro,");
  }

  /** NaN until the meter is there. */
  private static double meter(Web web, String query) {
    String reply = web.text("/actuator/metrics/" + query, "");
    return reply.startsWith("200 ")
        ? Double.parseDouble(
            new Manifest(JsonParser.parseString(reply.substring(4))).text("measurements.0.value"))
        : Double.NaN;
  }

  /** Counts what the kernel cannot drop, and prints the figures of docs/containers.md. */
  private void assertFitsItsLimit(Pod pod, ProcessHandle supervisor) throws IOException {
    long total = 0;
    StringBuilder figures = new StringBuilder("The sidecar's memory in MiB:");
    for (ProcessHandle process : processes(supervisor)) {
      long own = kibibytes(process, "Pss_Anon") >> 10;
      total += own;
      String[] arguments = process.info().arguments().orElseThrow();
      figures.append(
          " %s %d and %d of mapped files,"
              .formatted(
                  process.equals(supervisor) ? "supervisor" : arguments[0],
                  own,
                  kibibytes(process, "Pss_File") >> 10));
    }
    for (String volume : List.of("state", "socket", "shm")) {
      long size = pod.bytesIn(volume) >> 20;
      total += size;
      figures.append(" %s %d,".formatted(volume, size));
    }
    System.out.println(figures + " in all " + total + " without mapped files");
    assertThat(total + HEAPS_MIB)
        .isLessThan(Long.parseLong(sidecar.text("resources.limits.memory").replace("Mi", "")));
  }

  private static long kibibytes(ProcessHandle process, String kind) throws IOException {
    return Files.readAllLines(Path.of("/proc/" + process.pid() + "/smaps_rollup")).stream()
        .filter(line -> line.startsWith(kind + ":"))
        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
        .findFirst()
        .orElseThrow();
  }
}
