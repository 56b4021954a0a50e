# docs/toolforge.md says how to deploy this. Settings are variables: `toolforge envvars create`.
config_version: v1beta1
components:
  # The API, its page, and the review page: see docs/review.md for its login.
  web:
    component_type: continuous
    build:
      # Your own public copy of this repository.
      repository: https://gitlab.wikimedia.org/toolforge-repos/YOUR-TOOL
      ref: main
    run:
      command: web
      port: 8000
      publish: /
      health_check_http: /healthz
      cpu: "2"
      memory: 2Gi
      # The models are in the tool's home, since they would take a third of the quota for images.
      mount: all
      emails: onfailure
  # The bot: see docs/bot.md. It posts nothing until CROSSCHECK_POST says so.
  walker:
    component_type: continuous
    build:
      reuse_from: web
    run:
      command: walker
      # Toolforge puts `launcher` before this itself, and would not find a second one.
      health_check_script: crosscheck-bot status --check
      cpu: "2"
      memory: 2Gi
      mount: all
      emails: onfailure
  report:
    component_type: scheduled
    build:
      reuse_from: web
    run:
      command: report
      schedule: "@hourly"
      timeout: 3300
      cpu: "0.5"
      memory: 512Mi
      # The login is kept in the tool's home, so that the bot need not log in every hour.
      mount: all
      emails: onfailure
