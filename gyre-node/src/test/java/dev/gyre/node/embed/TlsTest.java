package dev.gyre.node.embed;

import static dev.gyre.node.embed.Scripts.evaluate;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.node.crypto.KeyReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TlsTest {
  private static final Path HELPERS = Path.of("src/test/js/tls").toAbsolutePath();
  private static final String ISSUE =
      """
      const { issue } = require(args[0] + '/certificates');
      const root = issue('Root', null, { ca: true });
      const leaf = issue('Leaf', root, { names: ['127.0.0.1'] });
      return [leaf.key, leaf.cert, root.cert];
      """;
  private static final String CONNECT =
      """
      const pfx = Buffer.from(args[1], 'base64');
      return require(args[0] + '/pair').withPair({ pfx, passphrase: 'open' }, {},
        ({ failure }) => failure?.code ?? 'trusted');
      """;

  @Test
  void aScriptServesFromAPfxAndTrustsTheExtraAuthorities(@TempDir Path folder)
      throws IOException, GeneralSecurityException {
    List<?> made;
    try (JsRuntime js = Scripts.builder().allowRead(HELPERS).start()) {
      made = (List<?>) evaluate(js, ISSUE, HELPERS.toString()).join();
    }
    Path extra = Files.writeString(folder.resolve("extra.pem"), (String) made.get(2));
    String pfx = toPfx((String) made.get(0), (String) made.get(1));

    assertThat(connect(Scripts.builder(), pfx)).isEqualTo("UNABLE_TO_VERIFY_LEAF_SIGNATURE");
    assertThat(
            connect(
                Scripts.builder().allowRead(folder).env("NODE_EXTRA_CA_CERTS", extra.toString()),
                pfx))
        .isEqualTo("trusted");
  }

  @Test
  void connectingNeedsAGrant() {
    String code =
        "return require('events').once(require('tls').connect(1, '127.0.0.1'), 'error').then(([e]) => e.code)";
    try (JsRuntime js = Scripts.builder().start()) {
      assertThat(evaluate(js, code).join()).isEqualTo("ERR_ACCESS_DENIED");
    }
  }

  private static Object connect(RuntimeBuilder builder, String pfx) {
    builder.allowRead(HELPERS).allowListen("127.0.0.1", 0).allowConnect("127.0.0.1", 0);
    try (JsRuntime js = builder.start()) {
      return evaluate(js, CONNECT, HELPERS.toString(), pfx).join();
    }
  }

  private static String toPfx(String key, String certificate)
      throws IOException, GeneralSecurityException {
    Certificate[] chain = {
      CertificateFactory.getInstance("X.509")
          .generateCertificate(new ByteArrayInputStream(certificate.getBytes(US_ASCII)))
    };
    char[] passphrase = "open".toCharArray();
    KeyStore store = KeyStore.getInstance("PKCS12");
    store.load(null, null);
    store.setKeyEntry("own", KeyReader.privateKey(key.getBytes(US_ASCII), null), passphrase, chain);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    store.store(bytes, passphrase);
    return Base64.getEncoder().encodeToString(bytes.toByteArray());
  }
}
