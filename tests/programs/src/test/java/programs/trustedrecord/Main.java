package programs.trustedrecord;

import dev.cleave.Entry;
import dev.cleave.Trusted;

/** A trusted record crosses by reference and still compares by value. */
public final class Main {
  public static void main(String[] args) {
    Card card = new Card("ann", "4111 2222 3333 4444");
    Card twin = new Card("ann", "4111222233334444");
    Card other = card.reissue("5500000000000004");
    System.out.println(card.holder() + " " + card.lastFour() + " " + other.lastFour());
    System.out.println(card.equals(twin) + " " + card.equals(other));
    System.out.println(card.hashCode() == twin.hashCode());
    try {
      System.out.println(card.reissue("12 3").lastFour());
    } catch (IllegalArgumentException e) {
      System.out.println("refused: " + e.getMessage());
    }

    Limit limit = other.limit(250);
    System.out.println(limit);
    System.out.println(limit.cents() + " " + limit.equals(new Limit("0004", 250)));
  }
}

@Trusted
record Card(String holder, String number) {
  Card {
    number = number.replace(" ", "");
    if (number.length() != 16) {
      throw new IllegalArgumentException("a card has 16 digits, not " + number.length());
    }
  }

  String lastFour() {
    return number.substring(12);
  }

  Card reissue(String newNumber) {
    return new Card(holder, newNumber);
  }

  Limit limit(long cents) {
    return new Limit(lastFour(), cents);
  }
}

@Trusted
@Entry
record Limit(String card, long cents) {}
