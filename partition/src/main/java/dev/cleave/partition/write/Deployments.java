package dev.cleave.partition.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.host.Deployment;
import dev.cleave.host.Listing;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.read.ClassPath;
import dev.cleave.partition.read.Container;
import dev.cleave.partition.read.Inputs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Checks a build's image against what its host jar expects. */
public final class Deployments {
  private Deployments() {}

  /**
   * Hashes the image in the jar, if it is packed there, and the one in {@code folder}.
   *
   * @return the measurement
   */
  public static String measure(Path hostJar, Optional<Path> folder) throws IOException {
    List<Container> containers = ClassPath.open(hostJar, List.of(), new Diagnostics(_ -> {}));
    try {
      for (Container jar : containers) {
        // A library that was split before has a deployment of its own, which comes later.
        Optional<String> entry = jar.names().stream().filter(Inputs::isDeployment).findFirst();
        if (entry.isPresent()
            && (jar.equals(containers.getFirst()) || jar.fileName().equals(HostJars.RUNTIME_JAR))) {
          return measure(jar, entry.get(), folder);
        }
      }
      throw new IOException(hostJar.getFileName() + " is not split, or is damaged.");
    } finally {
      for (Container container : containers) {
        container.close();
      }
    }
  }

  private static String measure(Container jar, String entry, Optional<Path> folder)
      throws IOException {
    Listing listing = Deployment.parse(new String(jar.read(entry), UTF_8)).listing();
    String prefix = entry.replace(Deployment.FILE, Deployment.IMAGE_FOLDER + "/");
    Map<String, byte[]> packed =
        jar.names().stream()
            .filter(name -> name.startsWith(prefix) && !name.endsWith("/"))
            .collect(Collectors.toMap(name -> name.substring(prefix.length()), jar::read));
    if (folder.isPresent()) {
      listing.verify(folder.get());
    } else if (packed.isEmpty()) {
      throw new IOException("Its image is not packed in it. Name the folder that holds both.");
    }
    if (!packed.isEmpty()) {
      listing.verify(jar.place(prefix), packed);
    }
    return listing.measurement();
  }
}
