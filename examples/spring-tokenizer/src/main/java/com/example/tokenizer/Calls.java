package com.example.tokenizer;

import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import org.aspectj.lang.JoinPoint;
import org.aspectj.lang.annotation.Aspect;
import org.aspectj.lang.annotation.Before;
import org.springframework.stereotype.Component;

/** Advice runs on the host, around calls into the enclave and around calls out of it. */
@Aspect
@Component
public class Calls {
  private final Map<String, Integer> counts = new ConcurrentSkipListMap<>();

  @Before(
      "execution(* com.example.tokenizer.Tokenizer.*(..)) || execution(*"
          + " com.example.tokenizer.AuditLog.record(..))")
  public void count(JoinPoint call) {
    counts.merge(call.getSignature().getName(), 1, Integer::sum);
  }

  public Map<String, Integer> counts() {
    return counts;
  }
}
