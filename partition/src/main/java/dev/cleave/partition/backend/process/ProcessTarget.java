package dev.cleave.partition.backend.process;

import dev.cleave.boundary.Grants;
import dev.cleave.enclave.Launcher;
import dev.cleave.enclave.keeper.KeeperProcess;
import dev.cleave.enclave.net.BrokerClient;
import dev.cleave.enclave.net.BrokerProcess;
import dev.cleave.enclave.trace.Recording;
import dev.cleave.host.Backend;
import dev.cleave.host.process.ProcessBackend;
import dev.cleave.partition.Tracer;
import dev.cleave.partition.config.Config;
import dev.cleave.partition.disk.Cache;
import dev.cleave.partition.doctor.Doctor;
import dev.cleave.partition.doctor.Finding;
import dev.cleave.partition.link.JvmTarget;
import dev.cleave.partition.plan.Plan;
import dev.cleave.partition.read.Jdk;
import dev.cleave.partition.shred.Kept;
import dev.cleave.partition.shred.Shredded;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;

/** A JVM of its own, started by a launcher that confines it. */
public final class ProcessTarget extends JvmTarget {
  @Override
  public String name() {
    return "process";
  }

  @Override
  public Class<? extends Backend> backend() {
    return ProcessBackend.class;
  }

  @Override
  public List<Finding> examine() {
    return Doctor.process();
  }

  @Override
  public List<Class<?>> starts(Config config, Plan plan) {
    List<Class<?>> starts = new ArrayList<>(List.of(Launcher.class, dev.cleave.enclave.Main.class));
    if (config.grants().has(Grants.Kind.CONNECT)) {
      starts.addAll(List.of(BrokerProcess.class, BrokerClient.class));
    }
    if (plan.needsPlatform()) {
      starts.add(KeeperProcess.class);
    }
    config.recordIn().ifPresent(_ -> starts.add(Recording.class));
    return starts;
  }

  /** A companion runs without the recorder. */
  @Override
  public List<String> untraced() {
    return List.of(BrokerProcess.class.getName());
  }

  @Override
  public List<Kept> complete(
      Path image,
      Config config,
      Plan plan,
      Jdk jdk,
      Shredded shredded,
      Cache cache,
      Consumer<String> progress)
      throws IOException {
    List<Kept> generated = link(image, config, jdk, shredded, cache, progress);
    SortedSet<String> needed = new TreeSet<>();
    shredded.libraries().forEach(carried -> needed.addAll(carried.library().needs()));
    List<String> launcher = new ArrayList<>(SMALL);
    launcher.add(quoted("-D" + Launcher.LIBRARIES_PROPERTY + "=" + String.join(":", needed)));
    write(image, Recording.LAUNCHER, launcher, Launcher.class, config, plan);
    List<String> enclave = enclaveOptions(config, shredded);
    write(image, Recording.ENCLAVE, enclave, dev.cleave.enclave.Main.class, config, plan);
    if (config.grants().has(Grants.Kind.CONNECT)) {
      write(image, "broker", SMALL, BrokerProcess.class, config, plan);
    }
    if (plan.needsPlatform()) {
      write(image, ProcessBackend.KEEPER, SMALL, KeeperProcess.class, config, plan);
    }
    return generated;
  }

  private void write(
      Path image, String name, List<String> own, Class<?> main, Config config, Plan plan)
      throws IOException {
    List<String> lines = options(own, config, plan);
    config
        .recordIn()
        .ifPresent(
            folder ->
                lines.add(
                    quoted(
                        "-Xlog:class+load:file=\""
                            + folder.resolve(name + Tracer.CLASS_LOG)
                            + "\":none:filecount=0")));
    boolean companion = main == BrokerProcess.class || main == KeeperProcess.class;
    lines.add(
        config.recordIn().isPresent() && !companion
            ? Recording.class.getName() + " " + name
            : main.getName());
    lines.addAll(companion ? List.of() : config.insecureWithout());
    Files.writeString(image.resolve(name + ".options"), String.join("\n", lines) + "\n");
  }
}
