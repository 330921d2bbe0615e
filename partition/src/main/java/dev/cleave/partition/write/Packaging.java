package dev.cleave.partition.write;

import dev.cleave.host.Connection;
import dev.cleave.host.Deployment;
import dev.cleave.partition.config.Config;
import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.read.Bundle;
import dev.cleave.partition.read.Container;
import dev.cleave.partition.read.Inputs;

/** How the host's half of a program is laid out. */
public enum Packaging {
  /** {@code host.jar}, with {@code lib} and the image beside it. */
  PLAIN(Deployment.IMAGE_FOLDER),

  /** The same, with the generated classes in {@code lib}, where every module can read them. */
  MODULAR("../" + Deployment.IMAGE_FOLDER),

  /** One jar that holds the image, Cleave's runtime and an application's libraries. */
  PACKED(Connection.PACKED),

  /** A Spring Boot jar or a WAR, with one more library that holds the image. */
  BUNDLED(Connection.PACKED);

  /** Where the host finds the image, from the folder of the jar with the generated classes. */
  public final String image;

  Packaging(String image) {
    this.image = image;
  }

  public static Packaging of(Inputs inputs, Config config) {
    Container application = inputs.containers().getFirst();
    if (application instanceof Bundle) {
      if (config.whole()) {
        throw new BuildFailure(
            application.path().toString(),
            "a Spring Boot jar or a WAR cannot run whole inside, where nothing can listen",
            "Leave out whole, and mark the classes that touch secrets @Trusted.");
      }
      return BUNDLED;
    }
    return config.pack()
        ? PACKED
        : application.names().stream().anyMatch(ModuleInfos::isAt) ? MODULAR : PLAIN;
  }

  boolean holdsImage() {
    return image.equals(Connection.PACKED);
  }
}
