package dev.cleave.partition.feature;

import dev.cleave.partition.closure.Analysis;
import dev.cleave.partition.closure.Feature;
import java.util.List;

/** Lists the features. */
public final class Features {
  private Features() {}

  public static List<Feature> all(Analysis analysis, World world) {
    return List.of(
        new JdkRules(analysis, world),
        new Folding(analysis),
        new SystemProperties(analysis, world),
        new Lookups(analysis, world),
        new NamedMembers(analysis),
        new VarHandles(analysis),
        new JdkNatives(analysis, world),
        new Services(analysis, world),
        new Algorithms(analysis, world),
        new Bundles(analysis, world),
        new Locales(analysis, world),
        new Charsets(analysis, world),
        new Formats(analysis),
        new Splits(analysis),
        new ModuleFiles(analysis, world),
        new Declarations(analysis, world),
        new Annotations(analysis),
        new Proxies(analysis),
        new Serialization(analysis));
  }
}
