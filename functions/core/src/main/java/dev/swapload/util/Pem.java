package dev.swapload.util;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.List;

/** A bundle of certificates as text. */
public final class Pem {
  private Pem() {}

  public static List<Certificate> certificates(String pem) throws CertificateException {
    return List.copyOf(
        CertificateFactory.getInstance("X.509")
            .generateCertificates(new ByteArrayInputStream(pem.getBytes(UTF_8))));
  }

  public static boolean holdsCertificates(String text) {
    try {
      return !certificates(text).isEmpty();
    } catch (CertificateException malformed) {
      return false;
    }
  }
}
