package dev.cleave.partition.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.cleave.host.Listing;
import dev.cleave.partition.read.Container;
import dev.cleave.partition.read.Inputs;
import dev.cleave.partition.shred.Shredded;
import java.io.IOException;
import java.io.StringReader;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A CycloneDX 1.6 bill of materials of the enclave alone. It has no date, so two builds give the
 * same.
 */
public final class Sbom {
  public static final String FILE_NAME = "sbom.cdx.json";

  private Sbom() {}

  public static String of(Report report, Inventory inventory, Inputs inputs, Shredded shredded)
      throws IOException {
    JsonArray components = new JsonArray();
    for (Inventory.Library library : inventory.libraries()) {
      Optional<Container> jar =
          inputs.containers().stream()
              .filter(container -> container.fileName().equals(library.name()))
              .findFirst();
      JsonObject component =
          jar.isPresent()
              ? ofJar(jar.get())
              : library.name().equals(Inventory.CLEAVE)
                  ? component(
                      "library",
                      "cleave-enclave",
                      Objects.requireNonNullElse(
                          Sbom.class.getPackage().getImplementationVersion(), ""))
                  : ofJdk("library", library.name());
      component.addProperty("bom-ref", library.name());
      component.add(
          "properties",
          properties(
              Map.of(
                  "cleave:classes",
                  library.size().classes(),
                  "cleave:methods",
                  library.size().methods())));
      components.add(component);
    }
    if (shredded.jdk().isPresent()) {
      components.add(ofJdk("platform", System.getProperty("java.vm.name", "JVM")));
    }
    shredded
        .libraries()
        .forEach(
            carried ->
                components.add(
                    withHash(
                        component("file", carried.fileName(), ""), carried.library().bytes())));
    JsonObject enclave =
        component("application", inputs.containers().getFirst().fileName() + " enclave", "");
    enclave.add(
        "properties",
        properties(
            Map.of(
                "cleave:measurement",
                report.measurement(),
                "cleave:backend",
                report.backend(),
                "cleave:shred",
                report.shred())));
    JsonObject metadata = new JsonObject();
    metadata.add("component", enclave);
    JsonObject bom = new JsonObject();
    bom.addProperty("bomFormat", "CycloneDX");
    bom.addProperty("specVersion", "1.6");
    bom.addProperty("version", 1);
    bom.add("metadata", metadata);
    bom.add("components", components);
    return Json.pretty(bom);
  }

  private static JsonObject ofJdk(String type, String name) {
    JsonObject component = component(type, name, Runtime.version().toString());
    component.addProperty("publisher", System.getProperty("java.vendor", ""));
    return component;
  }

  /**
   * A jar that Maven built says what it is. One that bundles others says so several times, and is
   * not trusted to.
   */
  private static JsonObject ofJar(Container jar) throws IOException {
    List<String> poms =
        jar.names().stream()
            .filter(name -> name.matches("META-INF/maven/[^/]+/[^/]+/pom\\.properties"))
            .toList();
    Properties pom = new Properties();
    if (poms.size() == 1) {
      pom.load(new StringReader(new String(jar.read(poms.getFirst()), UTF_8).replace("\\u", "u")));
    }
    Matcher named =
        Pattern.compile("(.+?)(?:-(\\d[\\w.+-]*?))?(?:\\.jar)?").matcher(jar.fileName());
    String fallback = named.matches() ? named.group(1) : jar.fileName();
    String version =
        pom.getProperty("version", named.matches() && named.group(2) != null ? named.group(2) : "");
    JsonObject component = component("library", pom.getProperty("artifactId", fallback), version);
    if (pom.containsKey("groupId") && pom.containsKey("artifactId")) {
      component.addProperty("group", pom.getProperty("groupId"));
      component.addProperty(
          "purl",
          "pkg:maven/"
              + escaped(pom.getProperty("groupId"))
              + "/"
              + escaped(pom.getProperty("artifactId"))
              + "@"
              + escaped(version));
    }
    return jar.isJar() ? withHash(component, Files.readAllBytes(jar.path())) : component;
  }

  private static String escaped(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  private static JsonObject component(String type, String name, String version) {
    JsonObject component = new JsonObject();
    component.addProperty("type", type);
    component.addProperty("name", name);
    if (!version.isEmpty()) {
      component.addProperty("version", version);
    }
    return component;
  }

  private static JsonObject withHash(JsonObject component, byte[] bytes) {
    component.add(
        "hashes",
        new Gson()
            .toJsonTree(
                List.of(
                    new TreeMap<>(Map.of("alg", "SHA-256", "content", Listing.sha256(bytes))))));
    return component;
  }

  private static JsonElement properties(Map<String, Object> values) {
    return new Gson()
        .toJsonTree(
            new TreeMap<>(values)
                .entrySet().stream()
                    .map(
                        entry ->
                            new TreeMap<>(
                                Map.of(
                                    "name", entry.getKey(), "value", entry.getValue().toString())))
                    .toList());
  }
}
