package com.example.tokenizer;

import java.util.Base64;
import dev.cleave.EnclaveException;

import java.security.GeneralSecurityException;
import java.util.List;
import java.util.Map;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** The HTTP interface. */
@RestController
public class Tokens {
  private final Tokenizer tokenizer;
  private final AuditLog audit;
  private final Calls calls;

  public Tokens(Tokenizer tokenizer, AuditLog audit, Calls calls) {
    this.tokenizer = tokenizer;
    this.audit = audit;
    this.calls = calls;
  }

  @PostMapping("/tokens")
  public String tokenize(@RequestParam("card") String card) throws GeneralSecurityException {
    return tokenizer.tokenize(card);
  }

  @PostMapping(path = "/tokens", params = "encrypted")
  public String tokenizeEncrypted(@RequestParam("key") int keyVersion, @RequestParam("encrypted") String base64Url)
      throws GeneralSecurityException {
    return tokenizer.tokenizeEncrypted(keyVersion, Base64.getUrlDecoder().decode(base64Url));
  }

  @GetMapping("/tokens/{token}")
  public String lastDigits(@PathVariable("token") String token) throws GeneralSecurityException {
    return tokenizer.lastDigits(token);
  }

  @GetMapping("/counts")
  public List<Map<String, Integer>> counts() {
    return List.of(audit.counts(), calls.counts());
  }

  @ExceptionHandler
  @ResponseStatus(HttpStatus.BAD_REQUEST)
  public String refuse(IllegalArgumentException mistake) {
    return String.valueOf(mistake.getMessage());
  }

  /** Tokenizing is safe to repeat, so a client may try another replica even if the call ran. */
  @ExceptionHandler
  @ResponseStatus(HttpStatus.SERVICE_UNAVAILABLE)
  public String unavailable(EnclaveException failure) {
    return String.valueOf(failure.getMessage());
  }
}
