# One server:  docker compose -f docker/compose.yaml up -d
# With HTTPS:  CAROM_DOMAIN=play.example.org docker compose -f docker/compose.yaml --profile https up -d
name: carom

x-service: &service
  restart: unless-stopped
  logging:
    driver: json-file
    options: {max-size: 10m, max-file: "3"}

services:
  server:
    <<: *service
    image: carom-server
    pull_policy: never
    build: {context: .., dockerfile: docker/Dockerfile}
    ports: ["${CAROM_PORT:-7340}:7340"]
    environment:
      CAROM_PUBLIC_URL: ${CAROM_DOMAIN:+https://${CAROM_DOMAIN}}
      CAROM_TRUSTED_PROXY: 172.29.73.2/32
      CAROM_SERVER_PASSWORD:
      CAROM_ADMIN_TOKEN:
    volumes: ["data:/data"]
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  https:
    <<: *service
    profiles: [https]
    image: caddy:2
    command: [caddy, reverse-proxy, --from, "${CAROM_DOMAIN:-localhost}", --to, "server:7340"]
    ports: ["80:80", "443:443"]
    volumes: ["certificates:/data"]
    depends_on: [server]
    networks:
      # A fixed address, so that the server believes X-Forwarded-For from the proxy alone.
      default: {ipv4_address: 172.29.73.2}

networks:
  default:
    ipam:
      config: [{subnet: 172.29.73.0/24, ip_range: 172.29.73.128/25, gateway: 172.29.73.1}]

volumes:
  data:
  certificates:
