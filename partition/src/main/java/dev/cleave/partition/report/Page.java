package dev.cleave.partition.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cleave.host.Listing;
import dev.cleave.partition.read.Table;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes {@code report.html}: one file, which can fetch nothing and runs no script but its own. */
public final class Page {
  public static final String FILE_NAME = "report.html";

  private Page() {}

  public static String of(Report report, Inventory inventory) {
    String script = resource("treemap.js") + resource("report.js");
    // With no < in it, the data cannot end its element or start another.
    String data = Json.compact(report).replace("<", "\\u003c");
    Map<String, String> parts =
        Map.of(
            "script",
            script,
            "style",
            resource("report.css"),
            "scriptHash",
            hash(script),
            "styleHash",
            hash(resource("report.css")),
            "report",
            data,
            "code",
            Json.compact(inventory).replace("<", "\\u003c"));
    return Pattern.compile("\\{\\{(\\w+)}}")
        .matcher(resource("report.html"))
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
