package dev.cleave.partition.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.host.Listing;
import dev.cleave.partition.script.side.Outline;
import dev.cleave.partition.script.side.Split;
import dev.cleave.script.internal.Engine;
import dev.cleave.script.internal.Language;
import java.util.List;
import java.util.Map;

/** A program in a script language, with what each side runs of it. */
public record SplitScript(
    String name,
    Language language,
    Outline outline,
    Split split,
    Map<Engine.Bundle, String> bundles) {
  /**
   * What a side asks for it by. The halves of a split script call each other by numbers, so theirs
   * tells apart the builds that a service and its host might come from.
   */
  String key() {
    if (split.mode() != Split.Mode.SPLIT) {
      return name;
    }
    StringBuilder boundary =
        new StringBuilder().append(outline.variables()).append(split.variables());
    for (int id = 0; id < outline.units().size(); id++) {
      Outline.Unit unit = outline.units().get(id);
      Split.Placed placed = split.units().get(id);
      boundary.append(
          List.of(unit.file(), unit.name(), placed.host(), placed.enclave(), placed.called()));
    }
    String hash = Listing.sha256(boundary.toString().getBytes(UTF_8)).substring(0, 16);
    return hash + name.substring(name.lastIndexOf('.'));
  }
}
