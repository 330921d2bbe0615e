package programs.jdkvalues;

import dev.cleave.Trusted;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.BitSet;
import java.util.Currency;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;

/** The JDK's value types cross with all of their state. */
public final class Main {
  @SuppressWarnings("JavaUtilDate") // Date must cross too.
  public static void main(String[] args) {
    LocalDateTime overlap = LocalDateTime.of(2021, 10, 31, 2, 30);
    ZoneId paris = ZoneId.of("Europe/Paris");
    List<Object> values =
        List.of(
            Instant.MIN,
            Instant.ofEpochSecond(-1, 999_999_999),
            Duration.ofNanos(-1),
            Period.of(1, -14, 40),
            LocalDate.MAX,
            LocalTime.MIDNIGHT,
            overlap,
            overlap.atZone(paris).withLaterOffsetAtOverlap(),
            overlap.atOffset(ZoneOffset.ofHoursMinutes(5, 45)),
            paris,
            Year.of(-44),
            YearMonth.of(2024, 2),
            MonthDay.of(2, 29),
            BigInteger.ZERO,
            BigInteger.ONE.shiftLeft(200).negate(),
            new BigDecimal("1.500"),
            new BigDecimal("-1E+400"),
            new UUID(Long.MIN_VALUE, -1),
            URI.create("https://example.org/a%20b/../c?q=1#top"),
            Locale.ROOT,
            Locale.forLanguageTag("sr-Latn-RS-u-nu-latn"),
            Currency.getInstance("JPY"),
            BitSet.valueOf(new long[] {5, 0, Long.MIN_VALUE}));
    for (Object value : values) {
      Object back = Clerk.echo(value);
      System.out.println(Clerk.render(value) + " | " + back + " " + back.equals(value));
    }
    System.out.println(Clerk.nextDay(overlap.minusDays(1).withHour(12).atZone(paris)));
    System.out.println(Clerk.echo(new Date(-1234567890123L)).getTime());

    Pattern pattern = Clerk.echo(Pattern.compile("a.c", Pattern.CASE_INSENSITIVE | Pattern.DOTALL));
    System.out.println(pattern + " " + pattern.flags() + " " + pattern.matcher("A\nC").matches());

    ByteBuffer buffer = ByteBuffer.allocate(16).order(ByteOrder.LITTLE_ENDIAN);
    buffer.putInt(1).putInt(0x01020304).flip().position(4);
    ByteBuffer back = Clerk.echo(buffer);
    System.out.println(back.position() + " " + back.limit() + " " + back.capacity());
    System.out.println(back.order() + " " + back.getInt(0) + " " + back.getInt(4));
    System.out.println(Clerk.echo(buffer.asReadOnlyBuffer()).isReadOnly());

    System.out.println(Clerk.echo(new AtomicInteger(-1)).incrementAndGet());
    System.out.println(Clerk.echo(new AtomicLong(Long.MAX_VALUE)).decrementAndGet());
    System.out.println(Clerk.echo(new AtomicBoolean(true)).get());
    System.out.println(Clerk.echo(new AtomicReference<>(List.of("held"))).get());
  }
}

@Trusted
final class Clerk {
  private Clerk() {}

  static <T> T echo(T value) {
    return value;
  }

  static String render(Object value) {
    return value.toString();
  }

  static ZonedDateTime nextDay(ZonedDateTime time) {
    return time.plusHours(24);
  }
}
