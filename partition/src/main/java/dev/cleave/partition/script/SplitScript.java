package dev.cleave.partition.script;

import dev.cleave.partition.script.side.Outline;
import dev.cleave.partition.script.side.Split;
import dev.cleave.script.internal.Engine;
import dev.cleave.script.internal.Language;
import java.util.Map;

/** A program in a script language, with what each side runs of it. */
public record SplitScript(
    String name,
    Language language,
    Outline outline,
    Split split,
    Map<Engine.Bundle, String> bundles) {}
