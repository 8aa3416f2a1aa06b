from django.contrib.auth.views import LogoutView
from django.urls import path

from accounts.views import accounts, passwords

app_name = "accounts"
urlpatterns = [
    path("", accounts.account, name="account"),
    path("signup/", accounts.SignUp.as_view(), name="signup"),
    path("login/", accounts.SignIn.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("password/", passwords.ChangePassword.as_view(), name="password"),
    path("reset/", passwords.ResetPassword.as_view(), name="reset"),
    path("reset/<uidb64>/<token>/", passwords.ChooseNewPassword.as_view(), name="reset-confirm"),
]
