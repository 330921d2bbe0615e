package dev.cleave.attest.trust;

import static java.util.Objects.requireNonNull;

import dev.cleave.attest.collateral.CollateralReader;
import dev.cleave.attest.input.Bytes;
import dev.cleave.attest.input.InputFiles;
import dev.cleave.attest.input.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.cert.X509Certificate;
import java.util.List;

/** The vendors' root certificates. Each vouches only for its own vendor's evidence. */
public final class Roots {
  private Roots() {}

  public static List<X509Certificate> intel() {
    return BuiltIn.INTEL;
  }

  public static List<X509Certificate> amd() {
    return BuiltIn.AMD;
  }

  /** Takes the self-issued certificates from a file, so that a whole chain may be given. */
  public static List<X509Certificate> read(Bytes content) throws Refusal {
    List<X509Certificate> roots =
        CollateralReader.read(content).certificates().stream()
            .filter(each -> each.getSubjectX500Principal().equals(each.getIssuerX500Principal()))
            .toList();
    if (roots.isEmpty()) {
      throw new Refusal("this holds no root certificate", "Give a self-signed one in PEM or DER.");
    }
    return roots;
  }

  /** Loaded on first use, since most evidence needs no root. */
  private static final class BuiltIn {
    static final List<X509Certificate> INTEL = List.of(load("intel-sgx.pem"));
    static final List<X509Certificate> AMD =
        List.of(load("amd-milan.pem"), load("amd-genoa.pem"), load("amd-turin.pem"));

    private static X509Certificate load(String name) {
      try (InputStream in = requireNonNull(Roots.class.getResourceAsStream(name), name)) {
        return InputFiles.parse(name, in.readAllBytes(), Roots::read).get(0);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
