package dev.cleave.partition.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.Map;

/** What a jar is called in a Maven repository. */
public record Coordinates(String group, String artifact, String version) {
  /** Those that the user gave, by the jar's file name. */
  static Map<Setting, Coordinates> read(TomlKeys keys) {
    TomlKeys table = keys.table("coordinates");
    Map<Setting, Coordinates> given = new LinkedHashMap<>();
    for (String jar : table.present()) {
      table
          .parsed(jar, "com.acme:keys:1.2.0", "GROUP:ARTIFACT:VERSION", Coordinates::parse)
          .ifPresent(coordinates -> given.put(new Setting(jar, table.place(jar)), coordinates));
    }
    return given;
  }

  private static Coordinates parse(String text) {
    if (!text.matches("[\\w.-]+:[\\w.-]+:[\\w.+-]+")) {
      throw new IllegalArgumentException(text);
    }
    String[] parts = text.split(":", 3);
    return new Coordinates(parts[0], parts[1], parts[2]);
  }

  public String packageUrl() {
    return "pkg:maven/" + escaped(group) + "/" + escaped(artifact) + "@" + escaped(version);
  }

  /** As a part of a package URL. */
  public static String escaped(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }
}
