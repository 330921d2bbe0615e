package dev.cleave.partition.leak;

import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.POP2;

import dev.cleave.partition.leak.Findings.How;
import dev.cleave.partition.leak.Findings.Release;
import dev.cleave.partition.leak.Findings.Step;
import dev.cleave.partition.read.Site;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** The places where secrets become public. */
final class Releases {
  private record Place(How how, Site site) {}

  /** It is none if {@code open} has the host's mark. */
  private record Candidate(Cell open, Cell value) {}

  private final Analysis analysis;
  private final Map<Place, List<Candidate>> all = new LinkedHashMap<>();

  Releases(Analysis analysis) {
    this.analysis = analysis;
  }

  void add(How how, Cell value, @Nullable Site site) {
    addUnless(analysis.graph.none, how, List.of(value), site);
  }

  void addUnless(Cell open, How how, List<Cell> values, @Nullable Site site) {
    if (site != null) {
      List<Candidate> candidates =
          all.computeIfAbsent(new Place(how, site), _ -> new ArrayList<>());
      values.forEach(value -> candidates.add(new Candidate(open, value)));
    }
  }

  List<Release> found() {
    List<Release> found = new ArrayList<>();
    all.forEach(
        (place, candidates) -> {
          Step at = new Note(place.site(), words(place.how())).step().orElseThrow();
          Optional<Cell> secret =
              candidates.stream()
                  .filter(candidate -> !candidate.open().has(Cell.HOST))
                  .map(Candidate::value)
                  .filter(value -> value.has(Cell.SECRET | Cell.BRANCH))
                  .findFirst();
          if (secret.isPresent() || place.how() == How.DECLASSIFIED) {
            List<Step> path = secret.map(value -> Paths.to(value, at)).orElse(List.of());
            found.add(new Release(place.how(), at, path));
          }
        });
    found.sort(Comparator.comparing(Release::how).thenComparing(Release::at, Paths.ORDER));
    return found;
  }

  /** The calls of {@code declassify} whose results are thrown away. */
  List<Site> wasted() {
    return all.keySet().stream()
        .filter(place -> place.how() == How.DECLASSIFIED)
        .map(Place::site)
        .filter(
            site -> {
              AbstractInsnNode next = site.instruction().getNext();
              return site.instruction() instanceof MethodInsnNode call
                  && call.name.equals("declassify")
                  && (next.getOpcode() == POP || next.getOpcode() == POP2);
            })
        .toList();
  }

  private static String words(How how) {
    return switch (how) {
      case DECLASSIFIED -> "declassifies it";
      case SIGNED -> "signs with it, or signs it";
      case SEALED -> "seals it";
      case ENCRYPTED -> "encrypts it, or encrypts with it";
      case PUBLIC_KEY -> "takes its public part";
    };
  }
}
