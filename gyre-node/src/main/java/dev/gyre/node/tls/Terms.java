package dev.gyre.node.tls;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.reflect.InvocationTargetException;
import java.util.List;
import javax.net.ssl.SNIServerName;
import javax.net.ssl.SSLParameters;
import org.jspecify.annotations.Nullable;

/**
 * What one connection asks of its handshake, beyond its context.
 *
 * @param protocols those of ALPN, the most wanted first
 * @param lineage the name under which a client keeps its session, and looks for one to resume
 */
record Terms(
    @Nullable String servername,
    List<String> protocols,
    boolean requestCert,
    boolean rejectUnauthorized,
    @Nullable String lineage) {

  SSLParameters toParameters(Context context, boolean isServer) {
    Context.Policy policy = context.policy;
    SSLParameters parameters =
        new SSLParameters(
            context.suites.stream()
                .filter(
                    suite ->
                        !isServer || policy.hasDhParameters() || !suite.words().contains("DHE"))
                .map(Suite::standardName)
                .toArray(String[]::new),
            policy.versions().toArray(String[]::new));
    parameters.setUseCipherSuitesOrder(policy.honorCipherOrder());
    parameters.setApplicationProtocols(protocols.toArray(String[]::new));
    if (!policy.groups().isEmpty()) {
      setNewer(parameters, "setNamedGroups", policy.groups(), "The TLS option ecdhCurve");
    }
    if (!policy.signatures().isEmpty()) {
      setNewer(parameters, "setSignatureSchemes", policy.signatures(), "The TLS option sigalgs");
    }
    if (!isServer) {
      // The JDK's own class refuses names that hosts have, such as those with an underscore.
      parameters.setServerNames(
          servername == null
              ? List.of()
              : List.of(new SNIServerName(0, servername.getBytes(UTF_8)) {}));
    } else if (requestCert && rejectUnauthorized) {
      parameters.setNeedClientAuth(true);
    } else {
      parameters.setWantClientAuth(requestCert);
    }
    return parameters;
  }

  private static void setNewer(
      SSLParameters parameters, String method, List<String> names, String what) {
    try {
      Object array = names.toArray(String[]::new);
      SSLParameters.class.getMethod(method, String[].class).invoke(parameters, array);
    } catch (InvocationTargetException refused) {
      throw Reason.coded(
          "ERR_CRYPTO_OPERATION_FAILED", what + " is invalid: " + refused.getCause());
    } catch (ReflectiveOperationException missing) {
      throw Reason.coded("ERR_GYRE_UNSUPPORTED", what + " needs JDK 21 or later");
    }
  }
}
