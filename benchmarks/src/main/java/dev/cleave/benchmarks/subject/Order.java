package dev.cleave.benchmarks.subject;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** Ten fields of mixed kinds. Serializable for RMI's sake only. */
public record Order(
    long id,
    int quantity,
    double price,
    float discount,
    short region,
    byte priority,
    char grade,
    boolean paid,
    String customer,
    String product)
    implements Serializable {
  /** No two samples share a string, so neither codec can send a back reference instead. */
  public static Order sample(int n) {
    return new Order(
        n,
        n % 50,
        n * 1.25,
        0.1f,
        (short) 44,
        (byte) 3,
        'A',
        n % 2 == 0,
        "customer-" + n,
        "product-" + n);
  }

  public static List<Order> samples(int count) {
    List<Order> orders = new ArrayList<>(count);
    for (int n = 0; n < count; n++) {
      orders.add(sample(n));
    }
    return orders;
  }
}
