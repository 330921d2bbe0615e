package dev.cleave.oci.jib;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarFile;

/** A container image in a tar file: an OCI archive, or what {@code docker save} writes. */
record ImageTar(Path file) {
  private static final String DOCKER_LIST = "manifest.json";
  private static final int MOST_JSON_BYTES = 4 << 20;

  /** Such as {@code linux/amd64}. */
  String platform() throws IOException {
    JsonElement config = json(blob(field(manifest(), "config")));
    return field(config, "os").getAsString() + "/" + field(config, "architecture").getAsString();
  }

  /** Their paths in the archive, the lowest first. */
  List<String> layers() throws IOException {
    List<String> paths = new ArrayList<>();
    for (JsonElement layer : array(manifest(), "layers")) {
      paths.add(blob(layer));
    }
    return paths;
  }

  /** Whether a layer has a file of this name, in any folder. */
  boolean holds(String layer, String name) throws IOException {
    try (TarFile tar = new TarFile(file);
        TarArchiveInputStream files =
            new TarArchiveInputStream(
                new BufferedInputStream(new GZIPInputStream(open(tar, layer))))) {
      for (TarArchiveEntry entry; (entry = files.getNextEntry()) != null; ) {
        if (entry.getName().endsWith("/" + name)) {
          return true;
        }
      }
      return false;
    }
  }

  /** Jib reads only Docker's form, which is an OCI archive with one more list of its blobs. */
  Path asDockerSaves(Path copy) throws IOException {
    try (TarFile tar = new TarFile(file)) {
      if (find(tar, DOCKER_LIST).isPresent()) {
        return file;
      }
      String config = blob(field(manifest(), "config"));
      List<String> layers = layers();
      List<String> blobs = new ArrayList<>(layers);
      blobs.add(config);
      byte[] list =
          new Gson().toJson(List.of(Map.of("Config", config, "Layers", layers))).getBytes(UTF_8);
      try (TarArchiveOutputStream out =
          new TarArchiveOutputStream(new BufferedOutputStream(Files.newOutputStream(copy)))) {
        out.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
        for (String blob : blobs) {
          out.putArchiveEntry(header(blob, entry(tar, blob).getSize()));
          open(tar, blob).transferTo(out);
          out.closeArchiveEntry();
        }
        out.putArchiveEntry(header(DOCKER_LIST, list.length));
        out.write(list);
        out.closeArchiveEntry();
      }
      return copy;
    }
  }

  private static TarArchiveEntry header(String path, long size) {
    TarArchiveEntry header = new TarArchiveEntry(path);
    header.setSize(size);
    return header;
  }

  private JsonElement manifest() throws IOException {
    JsonArray images = array(json("index.json"), "manifests");
    if (images.size() != 1) {
      throw new IOException("it holds " + images.size() + " images");
    }
    return json(blob(images.get(0)));
  }

  private static String blob(JsonElement descriptor) throws IOException {
    JsonElement digest = field(descriptor, "digest");
    if (!digest.isJsonPrimitive() || !digest.getAsString().matches("sha256:[0-9a-f]{64}")) {
      throw new IOException("a digest in it is no SHA-256");
    }
    return "blobs/" + digest.getAsString().replace(':', '/');
  }

  private static JsonArray array(JsonElement object, String name) throws IOException {
    if (field(object, name) instanceof JsonArray array) {
      return array;
    }
    throw new IOException("its \"" + name + "\" is no list");
  }

  private static JsonElement field(JsonElement object, String name) throws IOException {
    if (object instanceof JsonObject fields && fields.has(name)) {
      return fields.get(name);
    }
    throw new IOException("its description has no \"" + name + "\"");
  }

  private JsonElement json(String path) throws IOException {
    try (TarFile tar = new TarFile(file)) {
      return JsonParser.parseString(new String(open(tar, path).readNBytes(MOST_JSON_BYTES), UTF_8));
    } catch (JsonParseException e) {
      throw new IOException("its " + path + " is no JSON", e);
    }
  }

  private static InputStream open(TarFile tar, String path) throws IOException {
    return tar.getInputStream(entry(tar, path));
  }

  private static TarArchiveEntry entry(TarFile tar, String path) throws IOException {
    return find(tar, path).orElseThrow(() -> new IOException("it has no " + path));
  }

  private static Optional<TarArchiveEntry> find(TarFile tar, String path) {
    return tar.getEntries().stream()
        .filter(entry -> entry.getName().equals(path) || entry.getName().equals("./" + path))
        .findFirst();
  }
}
