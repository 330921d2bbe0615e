package programs.references;

import dev.cleave.Trusted;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** A trusted object has one identity, however it is wrapped when it crosses. */
@SuppressWarnings("ReferenceEquality") // Identity is the claim.
public final class Main {
  public static void main(String[] args) {
    Purse ann = new Purse(10);
    Purse bob = new Purse(20);
    Bank bank = new Bank(List.of(ann, bob));
    System.out.println("this " + (ann.add(1) == ann) + " " + (ann.add(1) == bob));
    System.out.println("list " + (bank.list().get(0) == ann) + " " + (bank.list().get(1) == bob));
    System.out.println("array " + (bank.array()[1] == bob) + " " + bank.array().length);
    System.out.println("map " + (bank.byBalance().get(12) == ann));
    System.out.println("optional " + (bank.find(20).orElseThrow() == bob));

    Transfer undo = bank.apply(new Transfer(bob, ann, 5));
    System.out.println("record " + (undo.from() == ann) + " " + (undo.to() == bob));
    System.out.println(ann.balance() + " " + bob.balance());

    Purse bornInside = bank.open(99);
    System.out.println("new " + (bank.find(99).orElseThrow() == bornInside));
    System.out.println(bank.positions(new Purse[] {bornInside, ann, new Purse(0), ann}));
    System.out.println(bank.byBalance().keySet());
  }
}

record Transfer(Purse from, Purse to, int amount) {}

@Trusted
final class Purse {
  private int balance;

  Purse(int balance) {
    this.balance = balance;
  }

  Purse add(int amount) {
    balance += amount;
    return this;
  }

  int balance() {
    return balance;
  }
}

@Trusted
final class Bank {
  private final List<Purse> purses;

  Bank(List<Purse> purses) {
    this.purses = new ArrayList<>(purses);
  }

  Purse open(int balance) {
    Purse purse = new Purse(balance);
    purses.add(purse);
    return purse;
  }

  List<Purse> list() {
    return List.copyOf(purses);
  }

  Purse[] array() {
    return purses.toArray(Purse[]::new);
  }

  Map<Integer, Purse> byBalance() {
    Map<Integer, Purse> result = new TreeMap<>();
    purses.forEach(purse -> result.put(purse.balance(), purse));
    return result;
  }

  Optional<Purse> find(int balance) {
    return Optional.ofNullable(byBalance().get(balance));
  }

  List<Integer> positions(Purse[] wanted) {
    return Arrays.stream(wanted).map(purses::indexOf).toList();
  }

  Transfer apply(Transfer transfer) {
    int amount = transfer.amount();
    return new Transfer(transfer.to().add(amount), transfer.from().add(-amount), amount);
  }
}
