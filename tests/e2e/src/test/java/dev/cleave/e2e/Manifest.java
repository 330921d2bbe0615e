package dev.cleave.e2e;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.yaml.snakeyaml.Yaml;

/** A part of one of the tokenizer's Kubernetes manifests. */
record Manifest(JsonElement json) {
  static final Path FOLDER = Command.ROOT.resolve("examples/spring-tokenizer/kubernetes");

  static Manifest read(String file) {
    Map<String, Object> yaml = new Yaml().load(Io.read(FOLDER.resolve(file)));
    return new Manifest(new Gson().toJsonTree(yaml));
  }

  static Manifest pod() {
    return read("tokenizer.yaml").at("spec.template.spec");
  }

  /** A path has names and indexes, with dots between them. */
  Manifest at(String path) {
    JsonElement part = json;
    for (String step : path.split("\\.", -1)) {
      part =
          part.isJsonArray()
              ? part.getAsJsonArray().get(Integer.parseInt(step))
              : part.getAsJsonObject().get(step);
    }
    return new Manifest(part);
  }

  JsonObject fields() {
    return json.getAsJsonObject();
  }

  String text(String path) {
    return at(path).json.getAsString();
  }

  /** Empty if there is no such field. */
  List<Manifest> list(String name) {
    return fields().has(name)
        ? fields().getAsJsonArray(name).asList().stream().map(Manifest::new).toList()
        : List.of();
  }

  List<String> texts(String name) {
    return list(name).stream().map(item -> item.json.getAsString()).toList();
  }
}
