package libraries.guava;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSortedSet;
import com.google.common.collect.Multimaps;
import com.google.common.collect.TreeMultiset;
import com.google.common.hash.BloomFilter;
import com.google.common.hash.Funnels;
import com.google.common.hash.Hashing;
import com.google.common.primitives.UnsignedBytes;
import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.MoreExecutors;
import com.google.common.util.concurrent.SettableFuture;
import dev.cleave.Trusted;
import java.util.Arrays;
import java.util.concurrent.Future;

/** Guava's caches, collections, hashes and futures, which use Unsafe and var handles. */
public final class Main {
  public static void main(String[] args) throws Exception {
    System.out.println(Inside.run("b, a,, ccc, a"));
  }
}

@Trusted
final class Inside {
  static String run(String words) throws Exception {
    ImmutableList<String> list =
        ImmutableList.copyOf(Splitter.on(',').trimResults().omitEmptyStrings().split(words));
    LoadingCache<String, Integer> lengths =
        CacheBuilder.newBuilder()
            .maximumSize(2)
            .recordStats()
            .build(CacheLoader.from(String::length));
    list.forEach(lengths::getUnchecked);
    BloomFilter<CharSequence> seen = BloomFilter.create(Funnels.stringFunnel(UTF_8), 100);
    list.forEach(seen::put);
    SettableFuture<String> later = SettableFuture.create();
    Future<Integer> length =
        Futures.transform(later, String::length, MoreExecutors.directExecutor());
    later.set(words);
    return Arrays.asList(
            TreeMultiset.create(list),
            Multimaps.index(list, String::length),
            ImmutableSortedSet.copyOf(list),
            lengths.stats().missCount(),
            seen.mightContain("a"),
            Hashing.sha256().hashString(words, UTF_8),
            Hashing.murmur3_128().hashInt(1),
            length.get(),
            UnsignedBytes.lexicographicalComparator().compare(new byte[] {-1}, new byte[] {1}))
        .toString();
  }
}
