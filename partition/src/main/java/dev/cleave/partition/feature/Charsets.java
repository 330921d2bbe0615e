package dev.cleave.partition.feature;

import dev.cleave.partition.closure.Analysis;
import dev.cleave.partition.closure.Feature;
import dev.cleave.partition.closure.Point;
import dev.cleave.partition.read.JavaMethod;
import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The JDK makes a charset by its class's name. A string that names one counts as its use. */
final class Charsets implements Feature {
  private static final Pattern NAME = Pattern.compile("[A-Za-z][\\w.:+-]{2,24}");

  private final Analysis analysis;
  private final World world;
  private final Map<String, Charset> byName = new HashMap<>();

  Charsets(Analysis analysis, World world) {
    this.analysis = analysis;
    this.world = world;
  }

  @Override
  public void start() {
    Point root = analysis.root("it is the default charset");
    analysis.agenda.later(
        () ->
            keep(Charset.forName(world.properties().getOrDefault("file.encoding", "UTF-8")), root));
  }

  @Override
  public void onText(String text, Point at) {
    // The JDK's own tables name every charset.
    if (at.method().filter(method -> !method.owner().isJdk()).isPresent()
        && NAME.matcher(text).matches()) {
      if (byName.isEmpty()) {
        Charset.availableCharsets()
            .forEach(
                (name, charset) ->
                    Stream.concat(Stream.of(name), charset.aliases().stream())
                        .forEach(alias -> byName.put(alias.toLowerCase(Locale.ROOT), charset)));
      }
      Optional.ofNullable(byName.get(text.toLowerCase(Locale.ROOT)))
          .ifPresent(charset -> keep(charset, analysis.beside(at, "as a charset")));
    }
  }

  @Override
  public void onReached(JavaMethod method) {
    if (world.anyCharset()
        && method.owner().name().equals("java/nio/charset/Charset")
        && method.name().equals("lookup")) {
      Point at =
          analysis.onBehalfOf(method, "as any charset, whose name is known only at run time");
      Charset.availableCharsets().values().forEach(charset -> keep(charset, at));
    }
  }

  private void keep(Charset charset, Point at) {
    world.inputs().jdk().classOf(charset).ifPresent(name -> analysis.make(name, at));
  }
}
