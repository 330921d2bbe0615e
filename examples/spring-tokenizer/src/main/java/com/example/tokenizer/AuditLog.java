package com.example.tokenizer;

import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import org.springframework.stereotype.Component;

/** An ordinary bean. It stays on the host, and the tokenizer calls it there. */
@Component
public class AuditLog {
  private final Map<String, Integer> counts = new ConcurrentSkipListMap<>();

  public void record(String event) {
    counts.merge(event, 1, Integer::sum);
  }

  public Map<String, Integer> counts() {
    return counts;
  }
}
