package dev.cleave.partition.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.cleave.host.Listing;
import dev.cleave.partition.read.Table;
import java.util.Base64;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes {@code report.html}: one file, which can fetch nothing and runs no script but its own. */
public final class Page {
  public static final String FILE_NAME = "report.html";

  private Page() {}

  public static String of(Report report, Inventory inventory) {
    return fill(
        "report.html",
        List.of("elements.js", "secrets.js", "treemap.js", "report.js", "scripts.js"),
        Map.of("report", report, "code", inventory));
  }

  /** The section on secrets alone, for a build that has no image to describe. */
  public static String ofRefusal(SecretFlows secrets) {
    return fill(
        "refused.html",
        List.of("elements.js", "secrets.js"),
        Map.of("report", Map.of("secrets", secrets)));
  }

  private static String fill(String template, List<String> scripts, Map<String, Object> data) {
    String script = scripts.stream().map(Page::resource).collect(joining());
    String style = resource("report.css");
    Map<String, String> parts =
        new HashMap<>(
            Map.of(
                "script",
                script,
                "style",
                style,
                "scriptHash",
                hash(script),
                "styleHash",
                hash(style)));
    // With no < in it, the data cannot end its element or start another.
    data.forEach((slot, value) -> parts.put(slot, Json.compact(value).replace("<", "\\u003c")));
    return Pattern.compile("\\{\\{(\\w+)}}")
        .matcher(resource(template))
        .replaceAll(slot -> Matcher.quoteReplacement(requireNonNull(parts.get(slot.group(1)))));
  }

  private static String hash(String text) {
    return Base64.getEncoder()
        .encodeToString(HexFormat.of().parseHex(Listing.sha256(text.getBytes(UTF_8))));
  }

  private static String resource(String name) {
    return Table.text(Page.class, name);
  }
}
