package dev.cleave.keys;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayOutputStream;
import java.security.AlgorithmParameters;
import java.security.GeneralSecurityException;
import java.security.InvalidAlgorithmParameterException;
import java.security.InvalidKeyException;
import java.security.InvalidParameterException;
import java.security.PrivateKey;
import java.security.ProviderException;
import java.security.PublicKey;
import java.security.SignatureException;
import java.security.SignatureSpi;
import java.security.spec.AlgorithmParameterSpec;
import java.security.spec.MGF1ParameterSpec;
import java.security.spec.PSSParameterSpec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Signs with a {@link KeyHandle}. It gathers the message, and makes one call. */
final class HandleSignature extends SignatureSpi {
  private final ByteArrayOutputStream message = new ByteArrayOutputStream();
  private final List<Scheme> schemes;

  /** For PSS it is unknown until the parameters are set. */
  private @Nullable Scheme scheme;

  private @Nullable KeyHandle key;

  /** The schemes are those of one algorithm. */
  HandleSignature(List<Scheme> schemes) {
    this.schemes = schemes;
    scheme = schemes.size() == 1 ? schemes.get(0) : null;
  }

  @Override
  protected void engineInitSign(PrivateKey given) throws InvalidKeyException {
    if (!(given instanceof KeyHandle handle)
        || !given.getAlgorithm().equals(schemes.get(0).keyKind)) {
      throw new InvalidKeyException(
          "This takes only " + schemes.get(0).keyKind + " keys from a Cleave key store.");
    }
    key = handle;
    message.reset();
  }

  @Override
  protected void engineSetParameter(@Nullable AlgorithmParameterSpec wanted)
      throws InvalidAlgorithmParameterException {
    if (schemes.size() == 1 && wanted == null) {
      return;
    }
    scheme =
        schemes.stream()
            .filter(
                pss ->
                    pss.algorithm.equals(Scheme.PSS)
                        && wanted instanceof PSSParameterSpec given
                        && isSame(given, pss.parameters()))
            .findFirst()
            .orElseThrow(
                () ->
                    new InvalidAlgorithmParameterException(
                        "Only PSS takes parameters: SHA-256, SHA-384 or SHA-512, MGF1 with the same"
                            + " hash, and a salt of its length."));
  }

  private static boolean isSame(PSSParameterSpec given, PSSParameterSpec own) {
    return given.getDigestAlgorithm().equalsIgnoreCase(own.getDigestAlgorithm())
        && given.getMGFParameters() instanceof MGF1ParameterSpec mask
        && mask.getDigestAlgorithm().equalsIgnoreCase(own.getDigestAlgorithm())
        && given.getSaltLength() == own.getSaltLength()
        && given.getTrailerField() == own.getTrailerField();
  }

  @Override
  protected @Nullable AlgorithmParameters engineGetParameters() {
    try {
      return scheme == null ? null : scheme.signature().getParameters();
    } catch (GeneralSecurityException e) {
      throw new ProviderException(e);
    }
  }

  @Override
  protected void engineUpdate(byte b) {
    message.write(b);
  }

  @Override
  protected void engineUpdate(byte[] bytes, int offset, int length) {
    message.write(bytes, offset, length);
  }

  @Override
  protected byte[] engineSign() throws SignatureException {
    if (scheme == null) {
      throw new SignatureException("Set the PSS parameters first.");
    }
    try {
      return requireNonNull(key).inside.sign(scheme, message.toByteArray());
    } catch (GeneralSecurityException | dev.cleave.EnclaveException e) {
      throw new SignatureException(e.getMessage(), e);
    } finally {
      message.reset();
    }
  }

  @Override
  protected void engineInitVerify(PublicKey publicKey) throws InvalidKeyException {
    throw new InvalidKeyException(
        "This provider only signs. Leave its name out, and the JDK's will verify.");
  }

  @Override
  protected boolean engineVerify(byte[] signature) throws SignatureException {
    throw new SignatureException("This provider only signs.");
  }

  @Override
  @Deprecated
  protected void engineSetParameter(String name, Object value) {
    throw new InvalidParameterException("There is no parameter " + name + ".");
  }

  @Override
  @Deprecated
  protected Object engineGetParameter(String name) {
    throw new InvalidParameterException("There is no parameter " + name + ".");
  }
}
