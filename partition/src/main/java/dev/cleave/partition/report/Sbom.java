package dev.cleave.partition.report;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.cleave.partition.config.Config;
import dev.cleave.partition.config.Coordinates;
import dev.cleave.partition.read.Bundle;
import dev.cleave.partition.read.Container;
import dev.cleave.partition.read.Inputs;
import dev.cleave.partition.read.Jdk;
import dev.cleave.partition.read.Origin;
import dev.cleave.partition.read.Release;
import dev.cleave.partition.shred.Kept;
import dev.cleave.partition.shred.Preserved;
import dev.cleave.partition.shred.Shredded;
import java.io.IOException;
import java.nio.file.Files;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A CycloneDX 1.6 bill of materials of the enclave alone. It has no date, so two builds give the
 * same.
 */
public final class Sbom {
  public static final String FILE_NAME = "sbom.cdx.json";

  /** Maven repositories are searched by SHA-1. */
  private static final List<String> HASHES = List.of("SHA-256", "SHA-1");

  private final JsonArray components = new JsonArray();
  private final Set<String> references = new HashSet<>();

  private Sbom() {}

  public static String of(
      Report report, Inventory inventory, Inputs inputs, Shredded shredded, Config config)
      throws IOException {
    Sbom sbom = new Sbom();
    sbom.addJars(inputs, shredded, config);
    sbom.addRuntime(inventory, inputs.jdk());
    if (report.scripts() != null) {
      report.scripts().engine().forEach(jar -> sbom.add(jar.artifact(), ofEngine(jar)));
    }
    if (shredded.jdk().isPresent()) {
      sbom.add("OpenJDK", ofPlatform(inputs.jdk()));
    }
    shredded
        .libraries()
        .forEach(
            carried ->
                sbom.add(
                    carried.fileName(),
                    withHashes(
                        component("file", carried.fileName(), ""), carried.library().bytes())));
    JsonObject enclave =
        component("application", inputs.containers().getFirst().fileName() + " enclave", "");
    addProperty(enclave, "backend", report.backend());
    addProperty(enclave, "measurement", report.measurement());
    addProperty(enclave, "shred", report.shred());
    JsonObject metadata = new JsonObject();
    metadata.add("component", enclave);
    JsonObject bom = new JsonObject();
    bom.addProperty("bomFormat", "CycloneDX");
    bom.addProperty("specVersion", "1.6");
    bom.addProperty("version", 1);
    bom.add("metadata", metadata);
    bom.add("components", sbom.components);
    return Json.pretty(bom);
  }

  /** Two jars may have one name, and their references must differ. */
  private void add(String name, JsonObject component) {
    String reference = name;
    for (int i = 2; !references.add(reference); i++) {
      reference = name + " " + i;
    }
    component.addProperty("bom-ref", reference);
    components.add(component);
  }

  private void addJars(Inputs inputs, Shredded shredded, Config config) throws IOException {
    Map<Origin, List<Kept>> classes =
        shredded.classes().stream()
            .collect(Collectors.groupingBy(type -> type.original().origin()));
    for (Container jar : inputs.containers()) {
      Size size = Size.of(classes.getOrDefault(new Origin.Input(jar), List.of()).stream());
      Optional<Preserved> preserved =
          shredded.preserved().stream().filter(one -> one.jar().equals(jar)).findFirst();
      if (size.classes() > 0 || preserved.isPresent()) {
        JsonObject component = ofJar(jar instanceof Bundle bundle ? bundle.outer() : jar, config);
        addSize(component, size);
        preserved.ifPresent(one -> addProperty(component, "preserved-at", one.path()));
        add(jar.fileName(), component);
      }
    }
  }

  private void addRuntime(Inventory inventory, Jdk jdk) {
    String version =
        Objects.requireNonNullElse(Sbom.class.getPackage().getImplementationVersion(), "");
    for (Inventory.Library library : inventory.libraries()) {
      boolean own = library.name().equals(Inventory.CLEAVE);
      if (own || jdk.modules().containsKey(library.name())) {
        JsonObject component =
            own
                ? component("library", "cleave-enclave", version)
                : ofJdk("library", library.name(), jdk.release());
        addSize(component, library.size());
        add(library.name(), component);
      }
    }
  }

  private static JsonObject ofJdk(String type, String name, Release release) {
    JsonObject component = component(type, name, release.version());
    component.addProperty("publisher", release.vendor());
    return component;
  }

  /** Advisories list every vendor's build under OpenJDK's name and three-part version. */
  private static JsonObject ofPlatform(Jdk jdk) throws IOException {
    Release release = jdk.release();
    JsonObject component = ofJdk("platform", "OpenJDK", release);
    component.addProperty("cpe", "cpe:2.3:a:oracle:openjdk:" + release.number() + ":*:*:*:*:*:*:*");
    component.addProperty("purl", "pkg:generic/openjdk@" + Coordinates.escaped(release.version()));
    addProperty(component, "platform", jdk.platform());
    if (!release.vendorVersion().isEmpty()) {
      addProperty(component, "vendor-version", release.vendorVersion());
    }
    return component;
  }

  private static JsonObject ofJar(Container jar, Config config) throws IOException {
    Identification found = Identification.of(jar, config.coordinates()).orElse(null);
    JsonObject component;
    if (found == null) {
      Identification.Named name = Identification.Named.of(jar);
      component = component("library", name.artifact(), name.version());
    } else {
      Coordinates coordinates = found.coordinates();
      component = component("library", coordinates.artifact(), coordinates.version());
      component.addProperty("group", coordinates.group());
      component.addProperty("purl", coordinates.packageUrl());
      addProperty(component, "coordinates-from", found.source());
    }
    return jar.isJar() ? withHashes(component, Files.readAllBytes(jar.path())) : component;
  }

  private static JsonObject ofEngine(ScriptReport.Jar jar) {
    JsonObject component = component("library", jar.artifact(), jar.version());
    component.addProperty("group", jar.group());
    component.addProperty(
        "purl", new Coordinates(jar.group(), jar.artifact(), jar.version()).packageUrl());
    addHash(component, "SHA-256", jar.sha256());
    addSize(component, jar.size());
    return component;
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

  private static JsonObject withHashes(JsonObject component, byte[] bytes) {
    for (String algorithm : HASHES) {
      try {
        addHash(
            component,
            algorithm,
            HexFormat.of().formatHex(MessageDigest.getInstance(algorithm).digest(bytes)));
      } catch (NoSuchAlgorithmException e) {
        throw new AssertionError("every JDK has " + algorithm, e);
      }
    }
    return component;
  }

  private static void addHash(JsonObject component, String algorithm, String content) {
    JsonObject hash = new JsonObject();
    hash.addProperty("alg", algorithm);
    hash.addProperty("content", content);
    append(component, "hashes", hash);
  }

  private static void addSize(JsonObject component, Size size) {
    addProperty(component, "classes", size.classes());
    addProperty(component, "methods", size.methods());
  }

  private static void addProperty(JsonObject component, String name, Object value) {
    JsonObject property = new JsonObject();
    property.addProperty("name", "cleave:" + name);
    property.addProperty("value", value.toString());
    append(component, "properties", property);
  }

  private static void append(JsonObject component, String list, JsonObject element) {
    if (!component.has(list)) {
      component.add(list, new JsonArray());
    }
    component.getAsJsonArray(list).add(element);
  }
}
