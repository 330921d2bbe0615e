package dev.cleave.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MirrorTest {
  private final SimulatedDisk disk = Stores.empty();
  private final Store store = Stores.open(disk);

  static final class Box {
    Object content;
    transient String scratch = "set";
  }

  enum Colour {
    RED,
    GREEN {}
  }

  static class Base {
    private final int id;

    Base(int id) {
      this.id = id;
    }
  }

  static final class Account extends Base {
    final byte[] id;
    final List<Transfer> transfers = new ArrayList<>();
    final Set<Account> partners = new HashSet<>();

    Account(int number) {
      super(number);
      id = new byte[] {(byte) number, (byte) (number >> 8)};
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Account account && Arrays.equals(id, account.id);
    }

    @Override
    public int hashCode() {
      return Arrays.hashCode(id);
    }
  }

  record Transfer(Account from, Account to, long cents, List<String> notes) {
    Transfer {
      notes = new ArrayList<>(notes);
    }
  }

  record Tree(Tree parent, List<Tree> children) {}

  private Mirror<Box> mirror(Store in) {
    return in.mirror("m", Box.class, Box::new);
  }

  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  private <T> T restored() {
    return (T) mirror(Stores.open(disk.contents())).get().content;
  }

  private <T> T roundTrip(T content) {
    Mirror<Box> mirror = mirror(store);
    mirror.get().content = content;
    mirror.save();
    return restored();
  }

  @Test
  @SuppressWarnings("JdkObsolete")
  void everyKindOfValueComesBack() {
    Object[] values = {
      null,
      true,
      'é',
      (byte) -1,
      (short) -2,
      -3,
      -4L,
      0.5f,
      -0.0,
      "a\ud83d",
      "x".repeat(200_000),
      BigInteger.TEN.pow(40).negate(),
      new BigDecimal("1.50"),
      new UUID(1, -2),
      Instant.ofEpochSecond(-5, 6),
      Duration.ofMillis(-7),
      LocalDate.of(2026, 2, 3),
      LocalDateTime.of(2026, 2, 3, 4, 5),
      Colour.GREEN,
      Optional.of(1),
      Optional.empty(),
      new boolean[] {true, false},
      new char[] {'a'},
      new short[] {1},
      new int[][] {{1}, {}},
      new Random(1).longs(30_001).toArray(),
      new float[] {Float.NaN},
      new double[] {2},
      new String[] {"a", null},
      List.of(1, 2, 3),
      Set.of(1),
      Map.of(1, 2),
      Stream.of(1, null).toList(),
      new LinkedList<>(List.of(1)),
      new TreeSet<>(List.of(2, 1)),
      new LinkedHashSet<>(List.of(2, 1)),
      new TreeMap<>(Map.of(1, 2)),
      new LinkedHashMap<>(Map.of(1, 2)),
      new ConcurrentHashMap<>(Map.of(1, 2))
    };
    assertThat(roundTrip(values)).isEqualTo(values);
    assertThat(roundTrip(new ArrayDeque<>(List.of(1, 2)))).containsExactly(1, 2);
    assertThat(mirror(store).isRestored()).isTrue();
    assertThat(mirror(store).get().scratch).isNull();
  }

  private static List<Account> ledger(int accounts, int transfers) {
    Random random = new Random(1);
    List<Account> all =
        new ArrayList<>(IntStream.range(0, accounts).mapToObj(Account::new).toList());
    for (int i = 0; i < transfers; i++) {
      pay(all.get(random.nextInt(accounts)), all.get(random.nextInt(accounts)), i);
    }
    return all;
  }

  private static void pay(Account from, Account to, long cents) {
    Transfer transfer = new Transfer(from, to, cents, List.of("note " + cents));
    from.transfers.add(transfer);
    to.transfers.add(transfer);
    from.partners.add(to);
  }

  @Test
  void sharingAndCyclesSurviveThroughRecordsAndSets() {
    List<Account> saved = ledger(3000, 20_000);
    List<Account> again = roundTrip(saved);
    for (int i = 0; i < saved.size(); i++) {
      Account account = again.get(i);
      assertThat(((Base) account).id).isEqualTo(i);
      assertThat(account.partners).isEqualTo(saved.get(i).partners);
      assertThat(account.partners.containsAll(saved.get(i).partners)).isTrue();
      assertThat(account.transfers).isEqualTo(saved.get(i).transfers);
      for (Transfer transfer : account.transfers) {
        assertThat(transfer.to().transfers)
            .anyMatch(other -> System.identityHashCode(other) == System.identityHashCode(transfer));
      }
    }
  }

  @Test
  void recordsMayPointToTheirParents() {
    Tree root = new Tree(null, new ArrayList<>());
    root.children().add(new Tree(root, new ArrayList<>()));
    root.children().add(new Tree(root, List.of()));
    Tree child = roundTrip(root.children().get(1));
    Set<Tree> siblings = Collections.newSetFromMap(new IdentityHashMap<>());
    siblings.addAll(child.parent().children());
    assertThat(List.of(siblings.size(), siblings.contains(child))).containsExactly(2, true);
  }

  record Id(Box bank, int number) {}

  static final class Member {
    final Set<Member> payees = new HashSet<>();
    Object id;

    @Override
    public boolean equals(Object other) {
      return other instanceof Member member && Objects.equals(id, member.id);
    }

    @Override
    public int hashCode() {
      return Objects.hashCode(id);
    }
  }

  private List<Member> members(BiFunction<Box, Integer, Object> id) {
    Box bank = new Box();
    List<Member> members = new ArrayList<>(Stream.generate(Member::new).limit(4).toList());
    IntStream.range(0, 4).forEach(i -> members.get(i).id = id.apply(bank, i));
    members.forEach(member -> member.payees.addAll(members));
    bank.content = members;
    return members;
  }

  @Test
  void setsOnACycleAreFilledAfterTheirKeysOrRefused() {
    List<Member> again = roundTrip(members(Id::new));
    assertThat(again)
        .allMatch(member -> member.payees.size() == 4 && member.payees.containsAll(again));
    assertThatThrownBy(() -> roundTrip(members((bank, i) -> Set.of(bank, i))))
        .hasMessageContaining("Compare those by an id");
  }

  @Test
  void aLongChainOfRecordsMayLinkBothWays() {
    Tree first = new Tree(null, new ArrayList<>());
    Tree last = first;
    for (int i = 0; i < 50_000; i++) {
      last.children().add(new Tree(last, new ArrayList<>()));
      last = last.children().get(0);
    }
    int length = 0;
    for (Tree at = roundTrip(first); !at.children().isEmpty(); at = at.children().get(0)) {
      length++;
    }
    assertThat(length).isEqualTo(50_000);
  }

  @Test
  void aLongChainNeedsNoDeepStack() {
    Box first = new Box();
    Box last = first;
    for (int i = 0; i < 200_000; i++) {
      last.content = new Box();
      last = (Box) last.content;
    }
    last.content = first;
    int length = 1;
    Box again = roundTrip(first);
    for (Object at = again.content; !again.equals(at); at = ((Box) at).content) {
      length++;
    }
    assertThat(length).isEqualTo(200_001);
  }

  private long writtenBy(Mirror<Box> mirror) {
    long before = disk.written;
    mirror.save();
    return disk.written - before;
  }

  @Test
  void onlyWhatChangedIsWrittenAlsoAfterARestart() {
    float[] weights = new float[2_000_000];
    Random random = new Random(1);
    Map<String, Long> balances = new TreeMap<>();
    for (int i = 0; i < 100_000; i++) {
      weights[i * 20] = random.nextFloat();
      balances.put("account " + i, random.nextLong());
    }
    Mirror<Box> first = mirror(store);
    first.get().content = new Object[] {new ArrayList<>(), balances, ledger(20_000, 0), weights};
    assertThat(writtenBy(first)).isGreaterThan(10_000_000);
    assertThat(writtenBy(first)).isZero();

    Mirror<Box> mirror = mirror(Stores.open(disk));
    Object[] parts = (Object[]) mirror.get().content;
    ((float[]) parts[3])[1_000_001]++;
    assertThat(writtenBy(mirror)).isBetween(1L, 250_000L);
    parts[0] = List.of(Colour.RED, new Tree(null, List.of()));
    @SuppressWarnings("unchecked")
    Map<String, Long> again = (Map<String, Long>) parts[1];
    again.put("account 0 and a half", 1L);
    assertThat(writtenBy(mirror)).isBetween(1L, 250_000L);
    assertThat(Arrays.deepEquals(restored(), parts)).isTrue();
  }

  @Test
  void piecesThatStartAlikeAreToldApartAlsoAfterTheyMove() {
    Mirror<Box> mirror = mirror(store);
    byte[] sparse = new byte[3_000_000];
    for (int at = 30_000; at < sparse.length; at += 1 << 16) {
      sparse[at] = (byte) (at >> 16);
    }
    List<byte[]> arrays = new ArrayList<>(List.of(new byte[5000], sparse));
    mirror.get().content = arrays;
    mirror.save();
    sparse[1_000_000] = 1;
    arrays.add(0, new byte[5000]);
    assertThat(writtenBy(mirror)).isBetween(65_536L, 150_000L);
    assertThat(this.<List<byte[]>>restored()).containsExactlyElementsOf(arrays);
  }

  @Test
  void whatCannotBeMirroredIsNamedAndTheLastSaveStays() {
    roundTrip("kept");
    for (Object odd :
        List.of(new Random(), (Runnable) () -> {}, new TreeMap<>(String.CASE_INSENSITIVE_ORDER))) {
      assertThatThrownBy(() -> roundTrip(List.of(new int[100_000], odd)))
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageContaining(odd.getClass().getName())
          .hasMessageContaining("MirrorTest$Box.content");
    }
    assertThat(this.<String>restored()).isEqualTo("kept");
    store.verify();
  }

  record CardA(String number, int limit, String dropped) {}

  record CardB(long added, long limit, String number) {}

  record CardD(String number, float limit) {}

  record CardC(String number, String limit) {}

  @Test
  void fieldsAreMatchedByName() {
    String stored = new String(Codec.of(CardA.class).encode(new CardA("4111", 7, "x")), ISO_8859_1);
    assertThat(Codec.of(CardB.class).decode(stored.replace("CardA", "CardB").getBytes(ISO_8859_1)))
        .isEqualTo(new CardB(0, 7, "4111"));
    assertThatThrownBy(
            () ->
                Codec.of(CardD.class).decode(stored.replace("CardA", "CardD").getBytes(ISO_8859_1)))
        .hasMessageContaining("CardD.limit");
    assertThatThrownBy(
            () ->
                Codec.of(CardC.class).decode(stored.replace("CardA", "CardC").getBytes(ISO_8859_1)))
        .isInstanceOf(StoreException.class)
        .hasMessageContaining("CardC")
        .hasMessageNotContaining("4111");
  }
}
