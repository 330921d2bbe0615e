package dev.cleave.keys;

import dev.cleave.EnclaveException;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.StringReader;
import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.KeyStoreException;
import java.security.KeyStoreSpi;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.time.Instant;
import java.util.Collections;
import java.util.Date;
import java.util.Enumeration;
import java.util.List;
import java.util.Properties;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A read-only key store. Its file holds no secret, so passwords are ignored:
 *
 * <pre>
 * cleave-keys = 1
 * server.key = /run/secrets/tls.key
 * server.chain = /run/secrets/tls.crt
 * </pre>
 */
final class HandleStore extends KeyStoreSpi {
  private static final String FORMAT = "cleave-keys";
  private static final String KEY = ".key";
  private static final String CHAIN = ".chain";

  /** A key belongs to its certificate, so it is never just the current version. */
  private static final Pattern SECRET = Pattern.compile(SecretKeyFile.SECRET + "[\\w.-]+@[1-9]\\d{0,8}");

  /**
   * Spaces at the ends of a line and beside its equals sign, which in pasted text may be
   * non-breaking.
   */
  private static final Pattern SPACE_AROUND =
      Pattern.compile("(?m)^\\h+|\\h+$|\\h(?=\\h*=)|(?<==)\\h+");

  private record Item(KeyHandle key, List<Certificate> chain) {}

  private final Instant loaded = Instant.now();
  private final SortedMap<String, Item> items = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  @Override
  public void engineLoad(@Nullable InputStream in, char @Nullable [] password) throws IOException {
    items.clear();
    if (in == null) {
      return;
    }
    Properties lines = new Properties();
    String text = new String(in.readAllBytes(), UTF_8).replace("\uFEFF", "");
    lines.load(new StringReader(SPACE_AROUND.matcher(text).replaceAll(" ").replace("\\", "\\\\")));
    if (!"1".equals(unquoted(String.valueOf(lines.remove(FORMAT))))) {
      throw new IOException(
          "A Cleave key store is a text file with the line \""
              + FORMAT
              + " = 1\", and then the paths ALIAS.key and ALIAS.chain.");
    }
    for (String name : lines.stringPropertyNames()) {
      if (!name.endsWith(KEY) && !name.endsWith(CHAIN)) {
        throw new IOException(
            "The key store has the line " + name + ". Write ALIAS.key or ALIAS.chain.");
      }
      String alias = name.substring(0, name.lastIndexOf('.'));
      if (!items.containsKey(alias)) {
        items.put(alias, open(path(lines, alias + KEY), path(lines, alias + CHAIN)));
      }
    }
  }

  private static String unquoted(String value) {
    return value.strip().replaceFirst("^([\"'])(.*)\\1$", "$2");
  }

  private static String path(Properties lines, String name) throws IOException {
    if (!lines.containsKey(name)) {
      throw new IOException(
          "The key store has no line "
              + name
              + ". Each alias needs both ALIAS.key and ALIAS.chain.");
    }
    String path = unquoted(lines.getProperty(name));
    boolean secret = name.endsWith(KEY) && SECRET.matcher(path).matches();
    if (!secret && !new File(path).isAbsolute()) {
      throw new IOException(
          "The key store needs " + name + " to be an absolute path, and it is <" + path + ">." + (name.endsWith(KEY) ? " For a secret, write secret:NAME@VERSION." : ""));
    }
    return path;
  }

  private static Item open(String key, String chainFile) throws IOException {
    try (InputStream in = new FileInputStream(chainFile)) {
      if (new File(key).getCanonicalFile().equals(new File(chainFile).getCanonicalFile())) {
        throw new IOException(
            key
                + " holds both the key and its chain, and the host reads the chain. Put them in two"
                + " files.");
      }
      byte[] bytes = in.readAllBytes();
      if (new String(bytes, US_ASCII).contains("PRIVATE KEY-----")) {
        throw new IOException(
            chainFile
                + " holds a private key, which the host has now read. Replace that key, and keep"
                + " only certificates there.");
      }
      List<Certificate> chain =
          List.copyOf(
              CertificateFactory.getInstance("X.509")
                  .generateCertificates(new ByteArrayInputStream(bytes)));
      if (chain.isEmpty()) {
        throw new IOException(chainFile + " holds no certificate.");
      }
      return new Item(KeyHandle.open(key, chain.get(0).getPublicKey()), chain);
    } catch (java.security.cert.CertificateException e) {
      throw new IOException(chainFile + " is not a chain of certificates: " + e.getMessage(), e);
    } catch (GeneralSecurityException | EnclaveException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  @Override
  public @Nullable Key engineGetKey(String alias, char @Nullable [] password) {
    Item item = items.get(alias);
    return item == null ? null : item.key();
  }

  @Override
  public Certificate @Nullable [] engineGetCertificateChain(String alias) {
    Item item = items.get(alias);
    return item == null ? null : item.chain().toArray(Certificate[]::new);
  }

  @Override
  public @Nullable Certificate engineGetCertificate(String alias) {
    Item item = items.get(alias);
    return item == null ? null : item.chain().get(0);
  }

  @Override
  public @Nullable String engineGetCertificateAlias(Certificate certificate) {
    return items.keySet().stream()
        .filter(alias -> certificate.equals(engineGetCertificate(alias)))
        .findFirst()
        .orElse(null);
  }

  @Override
  public @Nullable Date engineGetCreationDate(String alias) {
    return items.containsKey(alias) ? Date.from(loaded) : null;
  }

  @Override
  public Enumeration<String> engineAliases() {
    return Collections.enumeration(items.keySet());
  }

  @Override
  public boolean engineContainsAlias(String alias) {
    return items.containsKey(alias);
  }

  @Override
  public int engineSize() {
    return items.size();
  }

  @Override
  public boolean engineIsKeyEntry(String alias) {
    return items.containsKey(alias);
  }

  @Override
  public boolean engineIsCertificateEntry(String alias) {
    return false;
  }

  @Override
  public void engineSetKeyEntry(String alias, Key key, char[] password, Certificate[] chain)
      throws KeyStoreException {
    throw readOnly();
  }

  @Override
  public void engineSetKeyEntry(String alias, byte[] key, Certificate[] chain)
      throws KeyStoreException {
    throw readOnly();
  }

  @Override
  public void engineSetCertificateEntry(String alias, Certificate certificate)
      throws KeyStoreException {
    throw readOnly();
  }

  @Override
  public void engineDeleteEntry(String alias) throws KeyStoreException {
    throw readOnly();
  }

  @Override
  public void engineStore(OutputStream out, char[] password) throws IOException {
    throw new IOException(readOnly().getMessage());
  }

  private static KeyStoreException readOnly() {
    return new KeyStoreException("A Cleave key store is read-only. Edit its file.");
  }
}
