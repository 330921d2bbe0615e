package dev.cleave.partition.script;

import dev.cleave.partition.Request;
import dev.cleave.partition.config.Config;
import dev.cleave.partition.config.Setting;
import dev.cleave.partition.config.Shredding;
import dev.cleave.partition.diagnostic.Diagnostic;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.read.CleaveRuntime;
import dev.cleave.partition.script.side.Outline;
import dev.cleave.partition.script.side.Split;
import dev.cleave.partition.script.side.Splitter;
import dev.cleave.script.internal.Engine;
import dev.cleave.script.internal.Language;
import dev.cleave.script.internal.ScriptHost;
import dev.cleave.tooling.Jdks;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * A script that is the application. The Java that the build then splits is Cleave's own: {@link
 * ScriptHost} outside, and one trusted class that passes messages to the engine inside.
 */
public final class MainScript {
  private MainScript() {}

  public static SplitScript split(
      Request request, Config config, Diagnostics diagnostics, Consumer<String> progress)
      throws IOException {
    Language language = Scripts.languageOf(request.application());
    refuseJavaSettings(request, config, diagnostics);
    ScriptTrace trace = ScriptTrace.readAll(config.traces());
    String name = Scripts.nameOf(request.application());
    try (FrontEnd frontEnd =
        new FrontEnd(language, Scripts.rootOf(request.application()), progress)) {
      Outline outline = frontEnd.outline(name, diagnostics);
      Splitter splitter =
          new Splitter(
              outline,
              trace.in(outline, diagnostics),
              Optional.of("the whole program is inside").filter(_ -> config.whole()));
      splitter.check(diagnostics);
      Split split = splitter.split(Split.Mode.SPLIT);
      if (split.units().stream().noneMatch(unit -> unit.side() == Split.Trust.TRUSTED)) {
        diagnostics.error(
            name,
            "nothing in this script is secret or trusted, so there is nothing to split",
            "Import cleave, and put secret(...) around a value.");
      }
      diagnostics.stopOnErrors();
      Function<String, String> bundles = frontEnd.emit(split);
      progress.accept("Split " + Diagnostic.plain(name));
      return new SplitScript(
          name,
          language,
          outline,
          split,
          Map.of(
              Engine.Bundle.HOST, bundles.apply("host"),
              Engine.Bundle.OFFERED, bundles.apply("enclave")));
    }
  }

  /** The request for the Java around a script. */
  public static Request java(Request request) {
    return new Request(
        CleaveRuntime.pathOf(ScriptHost.class),
        List.of(CleaveRuntime.pathOf(Jdks.class)),
        List.of(),
        request.config(),
        request.options(),
        request.target(),
        request.out());
  }

  public static Config java(Config config) {
    return config.around(new Setting(ScriptHost.class.getName(), "the script's host"));
  }

  private static void refuseJavaSettings(Request request, Config config, Diagnostics diagnostics) {
    Map<String, Boolean> given = new LinkedHashMap<>();
    given.put("classpath", !request.libraries().isEmpty());
    given.put("trusted", !config.trusted().isEmpty());
    given.put("untrusted", !config.untrusted().isEmpty());
    given.put("neutral", !config.neutral().isEmpty());
    given.put("entry", !config.entry().isEmpty());
    given.put("secret", !config.secret().isEmpty());
    given.put("flows", config.flows().isPresent());
    given.put("main", config.main().isPresent());
    given.put("library", config.library());
    given.put("pack", config.pack());
    given.put("lock", config.lock().isPresent());
    given.put("shields", !config.shields().isEmpty());
    given.put("shred = \"traced\"", config.shredding() == Shredding.TRACED);
    given.forEach(
        (setting, present) -> {
          if (present) {
            diagnostics.error(
                request.application().toString(),
                "the setting " + setting + " is for Java programs, and this is a script",
                "Leave it out. A script marks what is secret with secret(...) and trusted(...).");
          }
        });
    diagnostics.stopOnErrors();
  }
}
