"""What every request passes through: proxies, security headers and error pages."""
