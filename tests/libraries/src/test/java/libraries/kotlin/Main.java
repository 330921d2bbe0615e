package libraries.kotlin;

import dev.cleave.Trusted;
import java.util.List;
import kotlin.LazyKt;
import kotlin.collections.CollectionsKt;
import kotlin.sequences.SequencesKt;
import kotlin.text.Regex;
import kotlin.text.StringsKt;

/** The Kotlin standard library, which picks its platform classes by name. */
public final class Main {
  public static void main(String[] args) throws Exception {
    System.out.println(Inside.run("a1 b22 c333"));
  }
}

@Trusted
final class Inside {
  static String run(String text) {
    List<String> numbers =
        SequencesKt.toList(
            SequencesKt.map(
                new Regex("[a-z](?<n>\\d+)").findAll(text, 0),
                match -> match.getGroupValues().get(1)));
    return CollectionsKt.chunked(numbers, 2)
        + StringsKt.padStart(text, 14, '.')
        + LazyKt.lazy(() -> kotlin.random.RandomKt.Random(7).nextInt(100)).getValue()
        + kotlin.random.Random.Default.nextInt(1);
  }
}
