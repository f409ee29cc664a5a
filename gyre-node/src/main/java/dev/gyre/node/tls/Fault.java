package dev.gyre.node.tls;

import dev.gyre.node.engine.realm.JsError;

/** Why a chain of certificates is not trusted, in OpenSSL's words. */
enum Fault {
  UNABLE_TO_GET_ISSUER_CERT("unable to get issuer certificate"),
  UNABLE_TO_GET_ISSUER_CERT_LOCALLY("unable to get local issuer certificate"),
  UNABLE_TO_VERIFY_LEAF_SIGNATURE("unable to verify the first certificate"),
  DEPTH_ZERO_SELF_SIGNED_CERT("self-signed certificate"),
  SELF_SIGNED_CERT_IN_CHAIN("self-signed certificate in certificate chain"),
  INVALID_PURPOSE("unsuitable certificate purpose"),
  PATH_LENGTH_EXCEEDED("path length constraint exceeded"),
  CERT_SIGNATURE_FAILURE("certificate signature failure"),
  CERT_NOT_YET_VALID("certificate is not yet valid"),
  CERT_HAS_EXPIRED("certificate has expired"),
  CERT_REVOKED("certificate revoked"),
  UNABLE_TO_GET_CRL("unable to get certificate CRL"),
  CRL_SIGNATURE_FAILURE("CRL signature failure"),
  CRL_NOT_YET_VALID("CRL is not yet valid"),
  CRL_HAS_EXPIRED("CRL has expired"),
  // Node has no code for the rest.
  UNKNOWN_EXTENSION("unhandled critical extension"),
  MAY_NOT_SIGN("key usage does not include certificate signing"),
  WEAK_KEY("EE certificate key too weak"),
  WEAK_AUTHORITY("CA certificate key too weak"),
  WEAK_DIGEST("CA signature digest algorithm too weak"),
  NAME_NOT_PERMITTED("permitted subtree violation"),
  REFUSED_BY_JDK("certificate chain refused by the JDK's validator");

  private final String message;

  Fault(String message) {
    this.message = message;
  }

  JsError error() {
    return Reason.coded(compareTo(UNKNOWN_EXTENSION) < 0 ? name() : "UNSPECIFIED", message);
  }
}
