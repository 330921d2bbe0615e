package dev.cleave.oci.jib;

import com.google.cloud.tools.jib.api.CacheDirectoryCreationException;
import com.google.cloud.tools.jib.api.Containerizer;
import com.google.cloud.tools.jib.api.InvalidImageReferenceException;
import com.google.cloud.tools.jib.api.JibContainerBuilder;
import com.google.cloud.tools.jib.api.RegistryException;
import com.google.cloud.tools.jib.api.TarImage;
import com.google.cloud.tools.jib.api.buildplan.AbsoluteUnixPath;
import com.google.cloud.tools.jib.api.buildplan.FileEntriesLayer;
import com.google.cloud.tools.jib.api.buildplan.FilePermissions;
import com.google.cloud.tools.jib.api.buildplan.ImageFormat;
import com.google.cloud.tools.jib.api.buildplan.Platform;
import dev.cleave.oci.Assembler;
import dev.cleave.oci.Blueprint;
import dev.cleave.oci.Machine;
import dev.cleave.oci.ServiceImage;
import dev.cleave.partition.diagnostic.BuildFailure;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.regex.Pattern;

/** Jib fixes every time, owner and order, so the same inputs give the same bytes. */
public final class JibAssembler implements Assembler {
  /** By their place, since the modes of the builder's files must not matter. */
  private static final Pattern PROGRAMS = Pattern.compile(".*/(bin/[^/]+|lib/jspawnhelper)");

  @Override
  public Base open(ServiceImage.Request request, Machine machine, Path work) throws IOException {
    JibContainerBuilder image =
        Bases.open(request, work)
            .setFormat(ImageFormat.OCI)
            .setPlatforms(Set.of(new Platform(machine.architecture(), "linux")));
    // Written alone, a base looks the same wherever it came from. Its layers stay in the cache.
    Path alone = work.resolve("alone.tar");
    write(image, request, work, alone);
    Bases.requireFit(request.base(), new ImageTar(alone), machine);
    return (blueprint, archive) -> {
      image
          .setEntrypoint(blueprint.entryPoint())
          .setUser(blueprint.user())
          .setWorkingDirectory(AbsoluteUnixPath.get("/"))
          .setEnvironment(blueprint.environment())
          .setLabels(blueprint.labels());
      blueprint.layers().forEach(layer -> image.addFileEntriesLayer(entries(layer)));
      return write(image, request, work, archive);
    };
  }

  private static String write(
      JibContainerBuilder image, ServiceImage.Request request, Path work, Path archive)
      throws IOException {
    Containerizer target =
        Containerizer.to(named(archive, request.name()))
            .setToolName("cleave")
            .setToolVersion("oci")
            .setAllowInsecureRegistries(request.insecureRegistry())
            .setBaseImageLayersCache(work.resolve("base"))
            .setApplicationLayersCache(work.resolve("layers"));
    try {
      return image.containerize(target).getDigest().toString();
    } catch (RegistryException | ExecutionException e) {
      throw Bases.unusable(request.base(), e);
    } catch (CacheDirectoryCreationException e) {
      throw new IOException(e.getMessage(), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("The command was interrupted.");
    }
  }

  private static TarImage named(Path archive, String name) {
    try {
      return TarImage.at(archive).named(name);
    } catch (InvalidImageReferenceException e) {
      throw new BuildFailure(
          "--name " + name,
          "this is no name of an image",
          "Write NAME:TAG, with the name in lower case and no spaces.");
    }
  }

  private static FileEntriesLayer entries(Blueprint.Layer layer) {
    FileEntriesLayer.Builder entries = FileEntriesLayer.builder().setName(layer.name());
    layer
        .files()
        .forEach(
            (path, file) ->
                entries.addEntry(
                    file,
                    AbsoluteUnixPath.get(path),
                    FilePermissions.fromOctalString(
                        PROGRAMS.matcher(path).matches() ? "755" : "644")));
    return entries.build();
  }
}
