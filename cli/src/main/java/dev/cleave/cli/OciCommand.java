package dev.cleave.cli;

import dev.cleave.oci.ServiceImage;
import dev.cleave.partition.diagnostic.Diagnostic;
import dev.cleave.partition.read.CleaveRuntime;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "oci",
    description = "Writes a container image that serves a signed enclave. It needs no Docker.",
    footer = {
      "",
      "Example:",
      "  cleave oci dist --base debian:stable-slim --name vault:1 --out vault.tar"
    })
final class OciCommand implements Runnable {
  @Parameters(paramLabel = "DIST", description = "The folder that cleave build wrote, once signed.")
  private Path dist = Path.of("");

  @Option(
      names = "--base",
      required = true,
      paramLabel = "IMAGE",
      description = "An image with glibc: its reference in a registry, or a tar file.")
  private String base = "";

  @Option(names = "--out", required = true, paramLabel = "FILE", description = "The OCI archive.")
  private Path out = Path.of("");

  @Option(
      names = "--name",
      paramLabel = "NAME:TAG",
      description = "The image's name in the archive. Default: ${DEFAULT-VALUE}.")
  private String name = "cleave-service:latest";

  @Option(
      names = "--java",
      paramLabel = "FOLDER",
      description = "A Java 25 for Linux to copy in. Default: one linked from this tool's JDK.")
  private Optional<Path> java = Optional.empty();

  @Option(
      names = "--insecure-registry",
      description =
          "Pull the base also over plain HTTP, or with a certificate that is not trusted.")
  private boolean insecureRegistry;

  @Override
  public void run() {
    try {
      Dists.hostJar(dist);
      ServiceImage.Written written =
          ServiceImage.write(
              new ServiceImage.Request(
                  dist, CleaveRuntime.pathOf(Main.class), base, insecureRegistry, java, name, out));
      System.out.println("Measurement: " + written.signature().measurement());
      System.out.println(SignCommand.describe(written.signature()));
      System.out.println("Digest:      " + written.digest());
      System.out.println("Wrote " + Diagnostic.plain(out.toString()));
    } catch (IOException e) {
      throw new Explained(e);
    }
  }
}
