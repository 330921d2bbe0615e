package dev.cleave.partition.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.cleave.partition.leak.Findings.Step;
import java.io.File;
import java.net.URLEncoder;
import java.util.List;
import java.util.stream.Stream;

/** Writes leaks and releases as SARIF 2.1.0, which code-scanning tools and IDEs show. */
public final class Sarif {
  public static final String FILE_NAME = "report.sarif";

  private static final String SCHEMA =
      "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
  private static final String LEAK = "secret-leak";
  private static final String RELEASE = "declassification";

  private final SourceRoots sources = new SourceRoots(new File(".").getAbsoluteFile());

  private Sarif() {}

  /** Its paths are relative to the working folder, for the source files that lie below that. */
  public static String of(SecretFlows secrets) {
    JsonObject run = object("tool", object("driver", driver()));
    run.add("results", array(new Sarif().results(secrets)));
    JsonObject log = new JsonObject();
    log.addProperty("$schema", SCHEMA);
    log.addProperty("version", "2.1.0");
    log.add("runs", array(Stream.of(run)));
    return Json.pretty(log);
  }

  private static JsonObject driver() {
    JsonObject driver = new JsonObject();
    driver.addProperty("name", "Cleave");
    String version = Sarif.class.getPackage().getImplementationVersion();
    if (version != null) {
      driver.addProperty("version", version);
    }
    driver.add(
        "rules",
        array(
            Stream.of(
                rule(
                    LEAK,
                    "error",
                    "A secret can leave the enclave.",
                    "Keep it inside, or sign, seal or encrypt it. If the host may see it, use"
                        + " Enclave.declassify."),
                rule(
                    RELEASE,
                    "note",
                    "What is computed from a secret becomes public here.",
                    "Check that the host may learn this value, however often it asks."))));
    return driver;
  }

  private static JsonObject rule(String id, String level, String description, String help) {
    JsonObject configuration = new JsonObject();
    configuration.addProperty("level", level);
    JsonObject rule = new JsonObject();
    rule.addProperty("id", id);
    rule.add("shortDescription", message(description));
    rule.add("fullDescription", message(description));
    rule.add("help", message(help));
    rule.add("defaultConfiguration", configuration);
    return rule;
  }

  private Stream<JsonObject> results(SecretFlows secrets) {
    boolean checked = secrets.isCheckedAtRunTime();
    String level = checked ? "note" : secrets.enforced() ? "error" : "warning";
    String more = checked ? ", unless the check at run time stops it" : "";
    return Stream.concat(
        secrets.leaks().stream()
            .map(
                leak ->
                    result(LEAK, level, leak.message() + more, leak.path().getLast(), leak.path())),
        secrets.releases().stream()
            .map(one -> result(RELEASE, "note", one.message(), one.at(), one.path())));
  }

  private JsonObject result(String rule, String level, String text, Step at, List<Step> path) {
    JsonObject result = new JsonObject();
    result.addProperty("ruleId", rule);
    result.addProperty("level", level);
    result.add("message", message(text));
    result.add("locations", array(Stream.of(location(at))));
    if (!path.isEmpty()) {
      JsonArray steps = array(path.stream().map(step -> object("location", location(step))));
      JsonObject flow = object("threadFlows", array(Stream.of(object("locations", steps))));
      result.add("codeFlows", array(Stream.of(flow)));
    }
    return result;
  }

  private JsonObject location(Step step) {
    JsonObject location = new JsonObject();
    if (!step.file().isEmpty()) {
      JsonObject artifact = new JsonObject();
      artifact.addProperty("uri", uri(sources.locate(step.file())));
      JsonObject physical = object("artifactLocation", artifact);
      if (step.line() > 0) {
        JsonObject region = new JsonObject();
        region.addProperty("startLine", step.line());
        physical.add("region", region);
      }
      location.add("physicalLocation", physical);
    }
    JsonObject type = new JsonObject();
    type.addProperty("fullyQualifiedName", step.className());
    type.addProperty("kind", "type");
    location.add("logicalLocations", array(Stream.of(type)));
    location.add("message", message(step.what()));
    return location;
  }

  /** Always relative, whatever a class file gives as its source. */
  private static String uri(String path) {
    return URLEncoder.encode(path.replaceFirst("^/+", ""), UTF_8)
        .replace("+", "%20")
        .replace("%2F", "/");
  }

  /** Viewers take braces for placeholders, and [text](target) for a link. */
  private static JsonObject message(String text) {
    JsonObject message = new JsonObject();
    message.addProperty("text", text.replace("{", "{{").replace("}", "}}").replace("](", "] ("));
    return message;
  }

  private static JsonObject object(String name, JsonElement value) {
    JsonObject object = new JsonObject();
    object.add(name, value);
    return object;
  }

  private static JsonArray array(Stream<JsonObject> elements) {
    JsonArray array = new JsonArray();
    elements.forEach(array::add);
    return array;
  }
}
