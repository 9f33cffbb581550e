import pytest

from tests.samples import LEPEINTRE, SOUMILLE
from tests.servers import PATIENCE

CHECKS = (
    "not_a_server_error,status_code_conformance,"
    "content_type_conformance,response_schema_conformance"
)


@pytest.mark.slow
def test_the_api_keeps_to_its_schema(new_archive):
    archive = new_archive(TRICTRAC_WRITES_A_MINUTE="100000")
    archive.serve()
    archive.add_owner()
    archive.add(SOUMILLE + LEPEINTRE.replace("3-2: A-F", "3-2: D-F"))
    archive.django("spectacular", "--validate", "--fail-on-warn")
    run = archive.start(
        *("run", f"{archive.url}/api/v1/schema/", "--seed", 1738, "--max-examples", 10),
        *(
            "--checks",
            CHECKS,
            "--phases",
            "examples,coverage,fuzzing",
            "--suppress-health-check",
            "all",
        ),
        *(
            "--header",
            f"Authorization: Token {archive.token}",
            "--exclude-path",
            "/api/v1/baseline/",
        ),
        module="schemathesis.cli",
    )
    report = run.communicate(timeout=10 * PATIENCE)[0]
    assert (run.returncode, "Test cases" in report) == (0, True), report + archive.log.read_text()
