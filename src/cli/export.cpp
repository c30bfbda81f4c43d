#include <filesystem>

#include "proofs-check/digits.hpp"
#include "proofs-check/limits.hpp"
#include "proofs-check/theorems/sample_complexity.hpp"
#include "src/cli/results.hpp"
#include "src/export/certificate.hpp"
#include "src/export/folder.hpp"
#include "src/io/text.hpp"

namespace armbound {
namespace {

const Option kExportedFile{"FILE", "PATH", takes::kInputFile,
                           "The certificate, or - for standard input"};
const Option kProofFormat{
    "--format", "NAME", takes::kChoice, "The proof assistant: coq, which is the default", {"coq"}};
const Option kExportedDeltas{"--delta", "D[,D...]", takes::kNumbers,
                             "For c*: also enclose the bounds at each delta (default 0.01)"};

int run_export(const Request& request, const Host& host) {
  const std::string& path = request.at(kExportedFile);
  const std::string& output = request.at(flag::kOutput);
  if (!is_utf8(output)) throw InputError("--output is not UTF-8 text");
  request.require_unread(flag::kOutput, output);
  const CoqFolder folder(output);
  const std::vector<Rational> deltas = request.find(kExportedDeltas).value_or(takes::Numbers());
  for (const Rational& delta : deltas) require_delta(delta);

  const std::string certificate = read_file(path, limits::kCertificateBytes);
  const std::string source = display_name(path);
  Report report("export", kDefaultDigits, request.has(flag::kJson));
  CoqTheorem theorem;
  try {
    theorem = naming(source, [&] { return export_certificate(certificate, deltas); });
  } catch (const InvalidCertificate& invalid) {
    report.json().members("valid", false, "explanation", invalid.what());
    report.block("rejected, and not exported: {}", invalid.what());
    print(host, report);
    return kFalse;
  }
  const std::vector<std::string> files =
      folder.write(theorem.text, std::filesystem::path(source).filename().string());

  report.json().members("valid", true, "output", output, "files", files, "command",
                        folder.command(), "states", theorem.states);
  report.block("Wrote {}. Coq has not checked it yet. For that, run:\n\n  {}", output,
               folder.command());
  for (const std::string& sentence : theorem.states) report.paragraph(sentence);
  return print(host, report);
}

}  // namespace

Command export_command() {
  return {"export",
          "Write a certificate as a theorem, with a proof that Coq checks",
          "certificate.json --format coq --output proof/bound.v",
          {{"Options",
            {kExportedFile, kProofFormat,
             flag::kOutput.with_help(
                 "The theorem, as DIR/NAME.v. Its library and a Makefile go beside it"),
             kExportedDeltas, flag::kJson}}},
          run_export};
}

}  // namespace armbound
